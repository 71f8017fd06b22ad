package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.NameComparison.fold;
import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ClassProposal;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.DataQuestion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.SourceCodes;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.store.files.ScanningProbe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Field;

/** The columns of several pieces, joined by name, each in the class that holds all its values. */
final class JoinedColumns {
  private record Joined(
      PartColumn column, Uniclass uniclass, List<String> votes, boolean codesDiffer) {}

  private final List<Joined> joined = new ArrayList<>();

  /** How text files spelled each column, where they did not keep it as text. */
  private final Map<String, CellSpelling> spellings = new HashMap<>();

  /** Joins the columns of some of the input's pieces, and reads those of which it must ask. */
  JoinedColumns(List<SourcePiece> pieces, JoinInput input, ScanningProbe probe) throws IOException {
    Map<String, List<VariableOccurrence>> byName = new LinkedHashMap<>();
    for (SourcePiece piece : pieces) {
      piece.origin().columns().stream()
          .filter(column -> column.spelling() != null)
          .forEach(
              column ->
                  spellings.putIfAbsent(fold(column.name()), requireNonNull(column.spelling())));
      Part part = piece.asPart();
      part.columns()
          .forEach(
              column ->
                  byName
                      .computeIfAbsent(fold(column.name()), name -> new ArrayList<>())
                      .add(new VariableOccurrence(part, column)));
    }
    List<ClassProposal> proposals = byName.values().stream().map(ClassProposal::new).toList();
    List<DataQuestion> questions = proposals.stream().flatMap(p -> p.questions().stream()).toList();
    for (DataQuestion question : questions) {
      if (!probe.knows(question)) {
        input.fetch(question.file().path());
      }
    }
    DataProbe.Answers answers = probe.answer(questions);
    for (List<VariableOccurrence> occurrences : byName.values()) {
      ClassProposal proposal = proposals.get(joined.size());
      Uniclass uniclass = proposal.decide(answers);
      joined.add(
          new Joined(
              column(occurrences.stream().map(VariableOccurrence::column).toList(), uniclass),
              uniclass,
              proposal.votes(),
              codesDiffer(occurrences)));
    }
  }

  List<PartColumn> columns() {
    return joined.stream().map(Joined::column).toList();
  }

  /** The piece's value for each column. */
  List<Field<?>> values(SourcePiece piece) {
    Map<String, PartColumn> own = filled(piece);
    List<Field<?>> values = new ArrayList<>();
    for (Joined one : joined) {
      PartColumn column = own.get(fold(one.column().name()));
      StoredType type = one.column().type();
      values.add(
          column == null
              ? type.nothing()
              : column.type().equals(type)
                  ? SqlFragments.column(column.name())
                  : column.cell().as(one.uniclass()));
    }
    return values;
  }

  /**
   * The piece's values as they are compared. Where one stray cell kept a column as text in this
   * delivery, its {@code 1.50} is still the 1.5 that another delivery's became.
   */
  List<Field<?>> comparedValues(SourcePiece piece) {
    Map<String, PartColumn> own = filled(piece);
    List<Field<?>> values = values(piece);
    for (int i = 0; i < values.size(); i++) {
      String name = fold(joined.get(i).column().name());
      CellSpelling spelling = spellingOfText(joined.get(i)).orElse(null);
      if (spelling != null
          && own.containsKey(name)
          && own.get(name).type().equals(StoredType.VARCHAR)) {
        values.set(
            i,
            expr(
                "coalesce({0}, {1})",
                new StoredCell(spelling.read(values.get(i)), spelling.uniclass().type())
                    .as(PlainClass.CHARACTER),
                values.get(i)));
      }
    }
    return values;
  }

  /** Whether a piece has the same values here as in the other, also as they are compared. */
  boolean convertAs(JoinedColumns other) {
    return conversions().equals(other.conversions());
  }

  /** Whether rows that are stored in these columns are compared just as they are stored. */
  boolean compareAsStored() {
    return joined.stream().allMatch(one -> spellingOfText(one).isEmpty());
  }

  private List<List<Object>> conversions() {
    return joined.stream()
        .map(
            one ->
                List.of(
                    one.column().name(), one.column().type(), one.uniclass(), spellingOfText(one)))
        .toList();
  }

  private Optional<CellSpelling> spellingOfText(Joined one) {
    return Optional.ofNullable(spellings.get(fold(one.column().name())))
        .filter(spelling -> one.uniclass() == PlainClass.CHARACTER);
  }

  /** Whether the piece's file already has exactly these columns. */
  boolean areThoseOf(SourcePiece piece) {
    Function<PartColumn, List<String>> shape =
        column -> List.of(column.name(), column.type().name());
    return columns().stream()
        .map(shape)
        .toList()
        .equals(piece.columns().stream().map(shape).toList());
  }

  /** Whether all the piece's values keep their type. */
  boolean keepTypesOf(SourcePiece piece) {
    Map<String, PartColumn> own = filled(piece);
    return columns().stream()
        .allMatch(
            column -> own.getOrDefault(fold(column.name()), column).type().equals(column.type()));
  }

  /** The columns that are stored as text though some source had them otherwise. */
  List<String> madeText() {
    return joined.stream()
        .filter(one -> one.votes().size() > 1 && one.column().type().equals(StoredType.VARCHAR))
        .map(
            one ->
                one.column().name()
                    + " ("
                    + String.join(" and ", one.votes())
                    + ", kept as "
                    + one.uniclass().text()
                    + ")")
        .toList();
  }

  /** The columns whose sources label a code differently, or declare different codes missing. */
  List<String> withRivalCodes() {
    return joined.stream().filter(Joined::codesDiffer).map(one -> one.column().name()).toList();
  }

  private static boolean codesDiffer(List<VariableOccurrence> occurrences) {
    SourceCodes all =
        occurrences.stream()
            .map(o -> o.column().codes())
            .reduce(SourceCodes.NONE, SourceCodes::and);
    return occurrences.stream().anyMatch(o -> o.column().codes().contradicts(all));
  }

  private static Map<String, PartColumn> filled(SourcePiece piece) {
    return piece.columns().stream()
        .filter(column -> !column.empty())
        .collect(Collectors.toMap(column -> fold(column.name()), column -> column));
  }

  private static PartColumn column(List<PartColumn> namesakes, Uniclass uniclass) {
    boolean empty = namesakes.stream().allMatch(PartColumn::empty);
    List<StoredType> types =
        namesakes.stream()
            .filter(column -> empty || !column.empty())
            .map(PartColumn::type)
            .distinct()
            .toList();
    String label =
        namesakes.stream()
            .map(PartColumn::label)
            .filter(Objects::nonNull)
            .reduce((older, newer) -> newer)
            .orElse(null);
    return new PartColumn(
        namesakes.get(0).name(), types.size() == 1 ? types.get(0) : uniclass.type(), label, empty);
  }
}
