package dev.annals.internal.source.read.r;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Walks through serialized objects, and keeps their structure but none of their elements. Code and
 * environments are passed over.
 */
final class RParser {
  static final int MAX_DEPTH = 1000;

  /** The most vectors and attributes that are held. A list that would exceed it is passed over. */
  private static final int MAX_OBJECTS = 300_000;

  private static final int MAX_ITEMS = 120_000;
  private static final int MAX_REFERENCES = 500_000;

  /** No name that matters is longer, and R allows 10,000 bytes. */
  private static final int LONGEST_SYMBOL = 256;

  private static final int MAX_SYMBOL_BYTES = 8 << 20;

  private static final int HAS_ATTRIBUTES = 1 << 9;
  private static final int HAS_TAG = 1 << 10;

  private static final int SYMBOL = 1;
  private static final int PAIRLIST = 2;
  private static final int CLOSURE = 3;
  private static final int ENVIRONMENT = 4;
  private static final int PROMISE = 5;
  private static final int CALL = 6;
  private static final int SPECIAL = 7;
  private static final int BUILTIN = 8;
  private static final int CHARACTERS = 9;
  private static final int DOTS = 17;
  private static final int EXPRESSIONS = 20;
  private static final int BYTECODE = 21;
  private static final int POINTER = 22;
  private static final int WEAK_REFERENCE = 23;
  private static final int S4 = 25;
  private static final int ALTREP = 238;
  private static final int PAIRLIST_WITH_ATTRIBUTES = 239;
  private static final int CALL_WITH_ATTRIBUTES = 240;
  private static final int SHARED_CALL_USE = 243;
  private static final int SHARED_CALL = 244;
  private static final int PERSISTENT = 247;
  private static final int PACKAGE = 248;
  private static final int NAMESPACE = 249;
  private static final int NIL = 254;
  private static final int REFERENCE = 255;

  /** The standard environments, and the markers of a missing argument and an unbound value. */
  private static final Set<Integer> CONSTANTS = Set.of(241, 242, 250, 251, 252, 253, NIL);

  private final RInput in;
  private final RStringDecoder decoder;
  private final RString scratch = new RString();

  /** The name of each symbol that may be referred to, and an empty string for anything else. */
  private final List<String> references = new ArrayList<>();

  private long symbolBytes;
  private int held;
  private int depth;

  RParser(RInput in, RStringDecoder decoder) {
    this.in = in;
    this.decoder = decoder;
  }

  RObject object() throws IOException {
    return object(in.integer());
  }

  /** Reads a pairlist of named values: attributes, or the objects of a workspace. */
  Map<String, RObject> namedValues() throws IOException {
    Map<String, RObject> values = new LinkedHashMap<>(2);
    int flags = in.integer();
    for (; (flags & 0xff) == PAIRLIST; flags = in.integer()) {
      skipIf(flags, HAS_ATTRIBUTES);
      values.put((flags & HAS_TAG) == 0 ? "" : symbol(in.integer()), object());
      if (held > 2 * MAX_OBJECTS) {
        throw tooManyObjects();
      }
    }
    object(flags);
    return values;
  }

  static UnreadableSource tooManyObjects() {
    return new UnreadableSource(
        "it has more than the "
            + Phrases.count(MAX_ITEMS, "column")
            + ", or "
            + Phrases.number(MAX_OBJECTS)
            + " vectors and attributes, that Annals reads");
  }

  private RObject object(int flags) throws IOException {
    enter();
    int code = flags & 0xff;
    RType type = RType.of(code);
    RObject object = RObject.OTHER;
    if (type == RType.LIST) {
      object = list(flags);
    } else if (type != RType.OTHER) {
      long length = length();
      object = RObject.atomic(type, length, new StoredElements(in, type, length, scratch));
      object = object.with(attributes(flags));
    } else if (code == ALTREP) {
      object = alternative();
    } else {
      int before = held;
      passOver(flags);
      held = before;
    }
    held++;
    depth--;
    return object;
  }

  private RObject list(int flags) throws IOException {
    long length = length();
    int before = held;
    List<RObject> items = new ArrayList<>();
    boolean keeps = length <= MAX_ITEMS;
    for (long i = 0; i < length; i++) {
      items.add(object());
      keeps &= held <= MAX_OBJECTS;
      if (!keeps) {
        items.clear();
        held = before;
      }
    }
    int ofItems = held - before;
    Map<String, RObject> attributes = attributes(flags);
    boolean named = attributes.containsKey("names");
    held -= named ? 0 : ofItems;
    return new RObject(
        RType.LIST,
        length,
        RObject.NO_ELEMENTS,
        named ? List.copyOf(items) : List.of(),
        attributes);
  }

  /** Reads a vector that is stored as its class, its state and its attributes. */
  private RObject alternative() throws IOException {
    if ((in.integer() & 0xff) != PAIRLIST) {
      throw RInput.damaged();
    }
    String className = symbol(in.integer());
    skip();
    int flags = in.integer();
    boolean isPair = (flags & 0xff) == PAIRLIST;
    RObject state = isPair ? object() : object(flags);
    RObject rest = isPair ? object() : RObject.OTHER;
    return AlternativeVectors.of(className, state, rest, in.copy()).with(namedValues());
  }

  private Map<String, RObject> attributes(int flags) throws IOException {
    return (flags & HAS_ATTRIBUTES) == 0 ? Map.of() : namedValues();
  }

  private long length() throws IOException {
    long length = in.integer();
    if (length == -1) {
      length = ((long) in.integer() << Integer.SIZE) + Integer.toUnsignedLong(in.integer());
    }
    if (length < 0 || length > in.remaining()) {
      throw UnreadableSource.cutShort();
    }
    return length;
  }

  private String symbol(int flags) throws IOException {
    if ((flags & 0xff) == REFERENCE) {
      int index = flags >>> 8 == 0 ? in.integer() : flags >>> 8;
      if (index < 1 || index > references.size()) {
        throw RInput.damaged();
      }
      return references.get(index - 1);
    }
    if ((flags & 0xff) != SYMBOL || !in.element(scratch)) {
      throw RInput.damaged();
    }
    scratch.length = Math.min(scratch.length, LONGEST_SYMBOL);
    symbolBytes += scratch.length;
    return refer(decoder.lenient(scratch));
  }

  private String refer(String name) {
    if (references.size() >= MAX_REFERENCES || symbolBytes > MAX_SYMBOL_BYTES) {
      throw new UnreadableSource(
          "it has more names and environments than Annals reads. Save the data frame by itself");
    }
    references.add(name);
    return name;
  }

  private void passOver(int flags) throws IOException {
    switch (flags & 0xff) {
      case SYMBOL, REFERENCE -> symbol(flags);
      case PAIRLIST, CLOSURE, PROMISE, CALL, DOTS -> skipPairs(flags);
      case PERSISTENT, PACKAGE, NAMESPACE -> {
        in.integer();
        skip(length());
        refer("");
      }
      case ENVIRONMENT -> {
        in.integer();
        refer("");
        skip(4);
      }
      default -> {
        if (!CONSTANTS.contains(flags & 0xff)) {
          skipContent(flags & 0xff);
          skipIf(flags, HAS_ATTRIBUTES);
        }
      }
    }
  }

  /** Passes over what comes before an object's attributes. */
  private void skipContent(int code) throws IOException {
    switch (code) {
      case SPECIAL, BUILTIN, CHARACTERS -> in.characters(scratch);
      case EXPRESSIONS -> skip(length());
      case POINTER -> {
        refer("");
        skip(2);
      }
      case WEAK_REFERENCE -> refer("");
      case BYTECODE -> {
        in.integer();
        skipBytecode();
      }
      case S4 -> {}
      default -> throw RInput.damaged();
    }
  }

  /** A chain of pairs is followed in a loop, so that its length is not its depth. */
  private void skipPairs(int first) throws IOException {
    int flags = first;
    do {
      skipIf(flags, HAS_ATTRIBUTES);
      skipIf(flags, HAS_TAG);
      skip();
      flags = in.integer();
    } while ((flags & 0xff) == PAIRLIST || (flags & 0xff) == CALL || (flags & 0xff) == DOTS);
    object(flags);
  }

  private void skipBytecode() throws IOException {
    enter();
    skip();
    for (long constants = length(); constants > 0; constants--) {
      int code = in.integer();
      if (code == BYTECODE) {
        skipBytecode();
      } else {
        skipCompiledCall(code);
      }
    }
    depth--;
  }

  /** Within bytecode, calls have a layout of their own, in which they can share their parts. */
  private void skipCompiledCall(int first) throws IOException {
    enter();
    int code = first;
    for (; ; code = in.integer()) {
      if (code == SHARED_CALL) {
        in.integer();
        code = in.integer();
      }
      boolean hasAttributes = code == CALL_WITH_ATTRIBUTES || code == PAIRLIST_WITH_ATTRIBUTES;
      if (!hasAttributes && code != CALL && code != PAIRLIST) {
        break;
      }
      skip(hasAttributes ? 2 : 1);
      skipCompiledCall(in.integer());
    }
    if (code == SHARED_CALL_USE) {
      in.integer();
    } else {
      skip();
    }
    depth--;
  }

  private void skipIf(int flags, int flag) throws IOException {
    skip((flags & flag) == 0 ? 0 : 1);
  }

  private void skip(long objects) throws IOException {
    for (long i = 0; i < objects; i++) {
      skip();
    }
  }

  private void skip() throws IOException {
    int before = held;
    object();
    held = before;
  }

  private void enter() {
    if (++depth > MAX_DEPTH) {
      throw UnreadableSource.beyondLimit("its objects are nested more", MAX_DEPTH, "level");
    }
  }
}
