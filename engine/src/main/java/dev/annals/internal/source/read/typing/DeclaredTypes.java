package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The classes that {@code --col-types} gives to columns, by position or by name. */
public final class DeclaredTypes {
  private static final String LETTERS =
      "i=integer,d=numeric,c=character,l=logical,n=number,f=factor,D=date,T=datetime,t=time,?=guess,_=skip,-=skip";
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "double",
          "numeric",
          "string",
          "character",
          "text",
          "character",
          "bool",
          "logical",
          "boolean",
          "logical",
          "timestamp",
          "datetime");

  /** What is to be done with a column. */
  sealed interface Declared {}

  record As(Uniclass uniclass) implements Declared {}

  enum Otherwise implements Declared {
    /** A number with grouping marks or a unit around it. */
    NUMBER,
    GUESS,
    SKIP
  }

  private final List<Declared> byPosition = new ArrayList<>();
  private final Map<String, Declared> byName = new LinkedHashMap<>();

  private DeclaredTypes() {}

  public static DeclaredTypes parse(String text) {
    DeclaredTypes types = new DeclaredTypes();
    if (!text.contains("=")) {
      text.strip()
          .chars()
          .forEach(
              letter ->
                  types.byPosition.add(
                      ofLetter((char) letter)
                          .orElseThrow(
                              () ->
                                  new IllegalArgumentException(
                                      "--col-types: '"
                                          + (char) letter
                                          + "' is not one of the letters i, d, c, l, n, f, D, T, t,"
                                          + " ? and _. Types by name are written"
                                          + " x=int8,y=float32"))));
      return types;
    }
    for (String item : text.split(",(?![^()=]*\\))")) {
      int split = item.lastIndexOf('=');
      if (split < 1) {
        throw new IllegalArgumentException("--col-types: '" + item + "' is not NAME=CLASS");
      }
      String name = item.substring(0, split).strip();
      if (types.byName.put(name, of(item.substring(split + 1).strip())) != null) {
        throw new IllegalArgumentException("--col-types names " + name + " twice");
      }
    }
    return types;
  }

  /** One for each of a file's columns. */
  List<Declared> of(List<String> names) {
    if (!byPosition.isEmpty()) {
      if (byPosition.size() != names.size()) {
        throw new UnreadableSource(
            "--col-types has "
                + Phrases.count(byPosition.size(), "letter")
                + ", but the file has "
                + Phrases.count(names.size(), "column")
                + ": "
                + Phrases.some(names));
      }
      return byPosition;
    }
    List<Declared> declared = new ArrayList<>(Collections.nCopies(names.size(), Otherwise.GUESS));
    List<String> folded = names.stream().map(NameComparison::fold).toList();
    byName.forEach(
        (name, type) -> {
          int index = names.contains(name) ? names.indexOf(name) : folded.indexOf(fold(name));
          if (index < 0) {
            throw new UnreadableSource(
                "--col-types names "
                    + name
                    + ", but the file has no such column."
                    + NameComparison.nearest(name, names));
          }
          declared.set(index, type);
        });
    return declared;
  }

  private static Optional<Declared> ofLetter(char letter) {
    return Stream.of(LETTERS.split(","))
        .filter(entry -> entry.charAt(0) == letter)
        .map(entry -> of(entry.substring(2)))
        .findAny();
  }

  private static Declared of(String type) {
    String lower = type.toLowerCase(Locale.ROOT);
    return Stream.of(Otherwise.values())
        .filter(other -> other.name().equalsIgnoreCase(type))
        .<Declared>map(other -> other)
        .findAny()
        .or(() -> UniclassParser.parse(SYNONYMS.getOrDefault(lower, type)).map(As::new))
        .or(() -> type.length() == 1 ? ofLetter(type.charAt(0)) : Optional.empty())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "--col-types: '"
                        + type
                        + "' is not a class."
                        + NameComparison.nearest(type, UniclassParser.examples())));
  }
}
