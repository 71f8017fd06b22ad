package dev.annals.internal.source.read.arrow;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import com.google.gson.JsonParser;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.UnappliedNotes;
import dev.annals.internal.source.read.r.RColumnNotes;
import dev.annals.internal.source.read.r.RFooterNotes;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Applies what Arrow, pandas and R say of a table in the footer of a Parquet or Feather file. */
public final class TableMetadata {
  private static final String ARROW = "ARROW:schema";
  private static final String PANDAS = "pandas";
  private static final String PANDAS_ATTRIBUTES = "PANDAS_ATTRS";
  private static final String R = "r";

  /** The footer's entries that are read. */
  public static final Set<String> KEYS = Set.of(ARROW, PANDAS, PANDAS_ATTRIBUTES, R);

  private static final String PERIOD = "pandas.period";
  private static final String R_VECTOR = "arrow.r.vctrs";
  private static final Set<String> KNOWN_EXTENSIONS =
      Set.of("", PERIOD, R_VECTOR, "arrow.uuid", "arrow.json");

  /** Holds any 64-bit count of seconds or of nanoseconds exactly. */
  private static final StoredType SECONDS = new StoredType("DECIMAL(28,9)");

  private final long rows;
  private final Map<String, Field> fields = new HashMap<>();
  private final UnappliedNotes unapplied = new UnappliedNotes();
  private final PandasMetadata pandas;
  private final Map<String, RColumnNotes> ofR;

  /** Takes the {@link #KEYS} that a Parquet footer has. */
  public TableMetadata(Map<String, String> entries, long rows) {
    this(entries, List.of(), rows);
  }

  TableMetadata(Map<String, String> entries, List<Field> ownFields, long rows) {
    this.rows = rows;
    List<Field> schema =
        ownFields.isEmpty()
            ? parse(entries.get(ARROW), "Arrow", ArrowSchemaFields::ofFooterEntry).orElse(List.of())
            : ownFields;
    schema.forEach(field -> fields.putIfAbsent(field.getName(), field));
    pandas =
        parse(entries.get(PANDAS), "pandas", PandasMetadata::parse).orElseGet(PandasMetadata::new);
    ofR = parse(entries.get(R), "R", RFooterNotes::ofTable).orElse(Map.of());
    if (pandas.hasAttributes || !entries.getOrDefault(PANDAS_ATTRIBUTES, "{}").equals("{}")) {
      unapplied.add("the attrs of the pandas data frame");
    }
  }

  /** Whether {@link #applyTo} will use the rows' numbers. */
  public boolean needsRowNumbers() {
    return pandas.ranges.stream().anyMatch(range -> !range.isDefault() && range.fits(rows));
  }

  /** Whether {@link #applyTo} may add a column, or change the values or labels of one. */
  public boolean changesColumns() {
    return needsRowNumbers()
        || ofR.values().stream().anyMatch(RColumnNotes::hasLabels)
        || fields.values().stream()
            .anyMatch(field -> hasUnit(field) || extension(field).equals(R_VECTOR))
        || pandas.types.values().stream().anyMatch(type -> type.startsWith("period["));
  }

  /** Returns the columns as their writer meant them, and then any index that it kept as a range. */
  public List<SourceColumn> applyTo(List<SourceColumn> stored, org.jooq.Field<?> rowNumber) {
    List<SourceColumn> columns = new ArrayList<>();
    for (SourceColumn column : stored) {
      Field field =
          fields.getOrDefault(
              column.name(), Field.nullable(column.name(), ArrowType.Null.INSTANCE));
      noteUnapplied(column, field);
      columns.add(typed(labelled(column, field), field));
    }
    for (PandasMetadata.RangeIndex range : pandas.ranges) {
      if (!range.isDefault() && range.fits(rows)) {
        columns.add(
            new SourceColumn(
                range.name(),
                StoredType.BIGINT,
                null,
                StoredType.BIGINT.cast(
                    expr(
                        "{0} + {1} * {2}",
                        inline(range.start()), inline(range.step()), rowNumber))));
      } else if (range.isNamed()) {
        unapplied.add("the pandas index " + range.name() + ", whose range does not match the rows");
      }
    }
    return columns;
  }

  public List<UserNotice> warnings() {
    return unapplied.warnings();
  }

  static String extension(Field field) {
    return field.getMetadata().getOrDefault("ARROW:extension:name", "");
  }

  private static String extensionMetadata(Field field) {
    return field.getMetadata().getOrDefault("ARROW:extension:metadata", "");
  }

  private void noteUnapplied(SourceColumn column, Field field) {
    unapplied.zone(
        column.name(),
        field.getType() instanceof ArrowType.Timestamp timestamp
            ? requireNonNullElse(timestamp.getTimezone(), "")
            : pandas.zones.getOrDefault(column.name(), ""));
    if (!KNOWN_EXTENSIONS.contains(extension(field))) {
      unapplied.add("the type " + extension(field) + " of " + column.name());
    }
    if (field.getChildren().stream().anyMatch(TableMetadata::hasUnit)) {
      unapplied.add("the units of the durations or periods within " + column.name());
    }
  }

  private static boolean hasUnit(Field field) {
    return field.getType() instanceof ArrowType.Duration
        || extension(field).equals(PERIOD)
        || field.getChildren().stream().anyMatch(TableMetadata::hasUnit);
  }

  private SourceColumn labelled(SourceColumn column, Field field) {
    RColumnNotes notes =
        extension(field).equals(R_VECTOR)
            ? parse(extensionMetadata(field), "R", RFooterNotes::ofPrototype).orElse(null)
            : ofR.get(column.name());
    if (notes == null) {
      return column;
    }
    if (column.type().isNumber() && !notes.unknownClass().isEmpty()) {
      unapplied.add("the R class " + notes.unknownClass() + " of " + column.name());
    }
    SourceCodes codes = notes.codesOf(column.type());
    if (field.getType() instanceof ArrowType.Duration && !codes.isEmpty()) {
      unapplied.add(
          "the labels and missing codes of " + column.name() + ", whose unit in R is not recorded");
    }
    return column.labelled(notes.label()).coded(codes);
  }

  private SourceColumn typed(SourceColumn column, Field field) {
    boolean isCount = column.type().equals(StoredType.BIGINT);
    if (isCount && field.getType() instanceof ArrowType.Duration duration) {
      return seconds(column, duration.getUnit());
    }
    String ofPandas = pandas.types.getOrDefault(column.name(), "");
    boolean isPeriod = extension(field).equals(PERIOD);
    if (!isPeriod && !ofPandas.matches("(period|timedelta64)\\[.*")) {
      return column;
    }
    String frequency =
        isPeriod
            ? parse(
                    extensionMetadata(field),
                    "pandas",
                    json ->
                        PandasMetadata.text(JsonParser.parseString(json).getAsJsonObject(), "freq"))
                .orElse("")
            : ofPandas.replaceFirst("^period\\[(.*)]$", "$1");
    Optional<SourceColumn> starts =
        isCount ? PandasPeriods.starts(column, frequency) : Optional.empty();
    if (starts.isEmpty()) {
      unapplied.add(
          "the pandas type "
              + (isPeriod ? "period[" + frequency + "]" : ofPandas)
              + " of "
              + column.name());
    }
    return starts.orElse(column);
  }

  /** Parquet's own interval has no room for microseconds or a sign, so a duration is a number. */
  private static SourceColumn seconds(SourceColumn column, TimeUnit unit) {
    String one =
        switch (unit) {
          case SECOND -> "1";
          case MILLISECOND -> "0.001";
          case MICROSECOND -> "0.000001";
          case NANOSECOND -> "0.000000001";
        };
    return new SourceColumn(
        column.name(),
        SECONDS,
        UnappliedNotes.durationLabel(column.label()),
        SECONDS.cast(
            expr(
                "cast({0} as decimal(19,0)) * cast({1} as decimal(10,9))",
                column.value(), inline(one))));
  }

  private interface EntryParser<T> {
    T parse(String entry) throws IOException;
  }

  /** An entry that cannot be read costs a warning, and not the table. */
  private <T> Optional<T> parse(@Nullable String entry, String writer, EntryParser<T> parser) {
    try {
      return entry == null ? Optional.empty() : Optional.of(parser.parse(entry));
    } catch (IOException | RuntimeException e) {
      unapplied.add("what " + writer + " says in the footer, which cannot be read");
      return Optional.empty();
    }
  }
}
