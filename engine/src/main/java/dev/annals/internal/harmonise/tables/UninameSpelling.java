package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import com.google.gson.reflect.TypeToken;
import dev.annals.UninameCase;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The store's setting for the letter case of uninames, as {@code .annals/uninames.json} holds it.
 * The file exists while names are in lower case, and then until a build has changed them back.
 *
 * @param earlier by register, the names that the user had spelled in a way of their own
 */
public record UninameSpelling(boolean lowerCase, Map<String, List<String>> earlier) {

  /** Returns the store's setting. */
  public static UninameCase of(StoreLayout layout) {
    return read(layout).filter(UninameSpelling::lowerCase).isPresent()
        ? UninameCase.LOWER
        : UninameCase.UPPER;
  }

  /** Changes the setting, which the next build applies. The caller holds the store's lock. */
  public static void set(StoreLayout layout, UninameCase wanted) throws IOException {
    if (wanted == of(layout)) {
      return;
    }
    Optional<UninameSpelling> stored = read(layout);
    StateFiles.write(
        file(layout),
        new UninameSpelling(
            wanted == UninameCase.LOWER,
            stored.isPresent() ? stored.get().earlier() : ownSpellings(layout)));
  }

  /** Returns what is to be done to names, or nothing if they stay as they are. */
  public static Optional<UninameSpelling> read(StoreLayout layout) {
    try {
      return StateFiles.read(file(layout), TypeToken.get(UninameSpelling.class));
    } catch (IOException e) {
      throw Phrases.about(file(layout), e);
    }
  }

  /** Call once a build has changed every register's names back. */
  public static void finishWayBack(StoreLayout layout) throws IOException {
    if (Files.exists(file(layout)) && of(layout) == UninameCase.UPPER) {
      DurableFiles.delete(file(layout));
    }
  }

  /** Returns the new spelling of each name among a register's choices that needs one. */
  public Map<String, String> changes(String register, Choices choices) {
    Map<String, String> own = new HashMap<>();
    earlier.getOrDefault(register, List.of()).forEach(name -> own.put(lower(name), name));
    Set<String> stored = storedNames(choices);
    Map<String, String> changes = new HashMap<>();
    for (String name : names(choices)) {
      String wanted = lowerCase ? lower(name) : own.getOrDefault(name, usual(name, stored));
      if (!wanted.equals(name) && (lowerCase || name.equals(lower(name)))) {
        changes.put(name, wanted);
      }
    }
    return changes;
  }

  private static Map<String, List<String>> ownSpellings(StoreLayout layout) throws IOException {
    Map<String, List<String>> spellings = new TreeMap<>();
    for (String register : layout.registerFolders()) {
      if (!layout.partFiles(register).isEmpty()) {
        Choices choices = DictionaryReader.copy(layout, register).choices();
        Set<String> stored = storedNames(choices);
        spellings.put(
            register,
            names(choices).stream().filter(n -> !n.equals(usual(lower(n), stored))).toList());
      }
    }
    return spellings;
  }

  /** Returns what a name in lower case goes back to, unless the user had spelled it otherwise. */
  private static String usual(String name, Set<String> storedNames) {
    return storedNames.contains(fold(name)) ? fold(name) : name;
  }

  /** Returns the folded names of the variables that columns make. */
  private static Set<String> storedNames(Choices choices) {
    return choices.columns().stream()
        .map(Choices.KnownColumn::uniname)
        .filter(Objects::nonNull)
        .map(name -> fold(name))
        .collect(toSet());
  }

  private static List<String> names(Choices choices) {
    return Stream.of(
            choices.variables().stream().map(Choices.KnownVariable::uniname),
            choices.columns().stream().map(Choices.KnownColumn::uniname).filter(Objects::nonNull),
            choices.derivations().stream().map(Assignment::name),
            choices.all(Lookup.class).stream().map(Lookup::target))
        .<String>flatMap(names -> names)
        .distinct()
        .toList();
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Path file(StoreLayout layout) {
    return layout.state().resolve("uninames.json");
  }
}
