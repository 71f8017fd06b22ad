package dev.annals.internal.sql.classes;

import dev.annals.internal.sql.NameComparison;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The classes that {@code --col-types} gives to columns, by position or by name. */
public record ColumnTypeList(
    List<ColumnTypeList.Declared> byPosition, Map<String, ColumnTypeList.Declared> byName) {
  private static final String LETTERS =
      "i=integer,d=numeric,c=character,l=logical,n=number,f=factor,D=date,T=datetime,t=time,?=guess,_=skip,-=skip";
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("double", "numeric"),
          Map.entry("string", "character"),
          Map.entry("text", "character"),
          Map.entry("bool", "logical"),
          Map.entry("boolean", "logical"),
          Map.entry("timestamp", "datetime"));

  /** What the user declared for one column: a class, or one of {@link Otherwise}. */
  public sealed interface Declared {}

  public record As(Uniclass uniclass) implements Declared {}

  public enum Otherwise implements Declared {
    /** A number with grouping marks or a unit around it. */
    NUMBER,
    GUESS,
    SKIP
  }

  public static ColumnTypeList parse(String text) {
    ColumnTypeList types = new ColumnTypeList(new ArrayList<>(), new LinkedHashMap<>());
    if (!text.contains("=")) {
      for (char letter : text.strip().toCharArray()) {
        types.byPosition.add(ofLetter(letter).orElseThrow(() -> notALetter(letter)));
      }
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

  private static IllegalArgumentException notALetter(char letter) {
    return new IllegalArgumentException(
        "--col-types: '"
            + letter
            + "' is not one of the letters i, d, c, l, n, f, D, T, t, ? and _. Types by name are"
            + " written x=int8,y=float32");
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
