package dev.annals.internal.harmonise.workbook;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.sql.dictionary.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Heads a part's column in a sheet with its sources' names, and finds the part of a header. */
final class PartHeaders {
  private static final int MOST_NAMED = 12;

  private final Map<String, List<Part>> byStem = new HashMap<>();

  PartHeaders(List<Part> parts) {
    for (Part part : parts) {
      for (String stem : part.sourceNames().stream().map(PartHeaders::stem).collect(toSet())) {
        byStem.computeIfAbsent(stem, key -> new ArrayList<>()).add(part);
      }
    }
  }

  /** Returns a part's header, which is such as 2018/bef.csv where years share a file name. */
  String of(Part part) {
    return part.sourceNames().stream()
        .limit(MOST_NAMED)
        .map(
            name ->
                byStem.getOrDefault(stem(name), List.of()).size() > 1 && part.year() != null
                    ? part.year() + "/" + name
                    : name)
        .collect(joining(SheetNames.AND));
  }

  Optional<Part> match(String header) {
    return Stream.concat(Stream.of(header), Stream.of(header.split(";")))
        .flatMap(name -> matchOne(name.strip()).stream())
        .findFirst();
  }

  private Optional<Part> matchOne(String path) {
    String name = path.replaceFirst(".*[/\\\\]", "");
    List<Part> parts = byStem.getOrDefault(stem(name), List.of());
    Matcher folder = Pattern.compile("(\\d{4})[/\\\\][^/\\\\]*$").matcher(path);
    Integer year = folder.find() ? Integer.valueOf(folder.group(1)) : null;
    boolean namesYear = name.matches(".*\\d{4}.*");
    return parts.size() == 1 && (year == null || namesYear)
        ? Optional.of(parts.get(0))
        : parts.stream().filter(part -> Objects.equals(part.year(), year)).findFirst();
  }

  private static String stem(String name) {
    return name.replaceFirst("(?i)\\.[a-z][a-z0-9]*(" + StreamCompression.EXTENSION + ")?$", "")
        .toLowerCase(Locale.ROOT);
  }
}
