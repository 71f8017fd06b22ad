package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.Duplicates;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jooq.Name;
import org.jspecify.annotations.Nullable;

/** Applies a part's policy for duplicates, and tells how its deliveries compare. */
final class DeliveryComparison {
  /**
   * What the part keeps of a piece.
   *
   * @param flags the table that marks the kept rows, or null if all are kept, or else the very rows
   *     that the former part has
   */
  record Kept(SourcePiece piece, long rows, @Nullable Name flags) {
    static Kept all(SourcePiece piece) {
      return new Kept(piece, piece.origin().rows(), null);
    }

    boolean isAll() {
      return rows == piece.origin().rows();
    }

    static Kept of(SourcePiece piece, DuplicateRows.Verdict verdict) {
      return verdict.kept() == piece.origin().rows()
          ? all(piece)
          : new Kept(piece, verdict.kept(), verdict.flags());
    }
  }

  private final JoinPolicy policy;
  private final JoinedColumns columns;
  private final DuplicateRows repeats;
  private final Supplier<KeyedRows> keyedRows;
  private final SourceFileValues labels;
  private final SummaryBuilder summary;
  private @Nullable List<String> keyUsed;

  DeliveryComparison(
      JoinPolicy policy,
      DuckDbSession session,
      JoinedColumns columns,
      SourceFileValues labels,
      SummaryBuilder summary) {
    this.policy = policy;
    this.columns = columns;
    this.repeats = new DuplicateRows(session, columns);
    this.keyedRows = () -> new KeyedRows(session, columns, policy);
    this.labels = labels;
    this.summary = summary;
  }

  /** The columns by which {@link #choose} applied corrections, if it did. */
  @Nullable List<String> keyUsed() {
    return keyUsed;
  }

  /**
   * Returns what is kept of each piece, in row order, leaving out those that a later delivery
   * supersedes.
   *
   * @param settled by their ids, the sources that only a new source can take rows from
   */
  List<Kept> choose(
      List<SourcePiece> pieces, JoinInput input, Map<String, FormerPart.Stretch> settled)
      throws IOException {
    warnOfCopies(pieces);
    Function<SourcePiece, Kept> asBefore =
        piece ->
            new Kept(piece, requireNonNull(settled.get(piece.origin().id())).entry().kept(), null);
    List<Kept> kept = new ArrayList<>();
    for (List<SourcePiece> deliveries :
        pieces.stream()
            .collect(
                groupingBy(
                    piece -> piece.origin().delivery(), LinkedHashMap::new, Collectors.toList()))
            .values()) {
      List<Kept> compared =
          deliveries.stream().allMatch(piece -> settled.containsKey(piece.origin().id()))
              ? deliveries.stream().map(asBefore).toList()
              : compare(deliveries, input);
      switch (policy.duplicates()) {
        case ACROSS_FILES, CORRECTIONS -> kept.addAll(compared);
        case KEEP, ALL -> deliveries.forEach(piece -> kept.add(Kept.all(piece)));
        case LATEST -> kept.add(Kept.all(deliveries.get(deliveries.size() - 1)));
      }
    }
    if (policy.duplicates() != Duplicates.ALL) {
      return kept;
    }
    List<SourcePiece> unmoved =
        pieces.stream().takeWhile(piece -> settled.containsKey(piece.origin().id())).toList();
    see(unmoved, input, settled);
    List<Kept> distinct = new ArrayList<>(unmoved.stream().map(asBefore).toList());
    for (SourcePiece piece : pieces.subList(unmoved.size(), pieces.size())) {
      distinct.add(Kept.of(piece, repeats.firstOfEach(input.fetched(piece))));
    }
    return distinct;
  }

  /** Has the rows of these settled pieces count as seen, in one scan where the part allows it. */
  private void see(
      List<SourcePiece> pieces, JoinInput input, Map<String, FormerPart.Stretch> settled)
      throws IOException {
    if (!pieces.isEmpty() && columns.compareAsStored()) {
      FormerPart.Stretch last =
          requireNonNull(settled.get(pieces.get(pieces.size() - 1).origin().id()));
      repeats.seeStored(requireNonNull(input.former()).part().file(), last.endRow());
      return;
    }
    for (SourcePiece piece : pieces) {
      repeats.see(input.fetched(piece));
    }
  }

  private List<Kept> compare(List<SourcePiece> deliveries, JoinInput input) throws IOException {
    if (deliveries.size() == 1) {
      return List.of(Kept.all(deliveries.get(0)));
    }
    for (SourcePiece piece : deliveries) {
      input.fetch(piece.file().toString());
    }
    return policy.duplicates() == Duplicates.CORRECTIONS
        ? correct(deliveries)
        : compare(deliveries);
  }

  /** A renamed or copied file is no delivery by its name, and its rows count again. */
  private void warnOfCopies(List<SourcePiece> pieces) {
    for (List<SourcePiece> same :
        pieces.stream()
            .filter(piece -> piece.origin().rows() > 0)
            .collect(
                groupingBy(
                    piece -> piece.origin().fingerprint(), LinkedHashMap::new, Collectors.toList()))
            .values()) {
      if (policy.duplicates() != Duplicates.ALL
          && same.stream().map(piece -> piece.origin().delivery()).distinct().count() > 1) {
        summary.tell(
            warning(
                    "same-bytes",
                    Phrases.some(
                            same.stream().map(piece -> labels.of(piece.origin().path())).toList())
                        + " have the same bytes under different names, and the rows of each count."
                        + " annals remove --source takes one out")
                .about(policy.key()));
      }
    }
  }

  private List<Kept> correct(List<SourcePiece> deliveries) {
    List<Kept> kept = new ArrayList<>();
    SourcePiece last = deliveries.get(deliveries.size() - 1);
    KeyedRows keyed = keyedRows.get();
    keyUsed = keyed.names();
    for (SourcePiece piece : deliveries.subList(0, deliveries.size() - 1)) {
      kept.add(
          Kept.of(
              piece, keyed.notIn(deliveries.subList(kept.size() + 1, deliveries.size()), piece)));
    }
    summary.tell(
        note(
            "corrected",
            policy.key()
                + " was delivered again: later rows replace "
                + Phrases.count(
                    kept.stream().mapToLong(one -> one.piece().origin().rows() - one.rows()).sum(),
                    "row")
                + " by the key "
                + String.join(", ", keyed.names())
                + ", and "
                + Phrases.number(kept.stream().mapToLong(Kept::rows).sum())
                + " from before "
                + labels.of(last.origin().path())
                + " stay"));
    kept.add(Kept.all(last));
    return kept;
  }

  private List<Kept> compare(List<SourcePiece> deliveries) {
    List<Kept> kept = new ArrayList<>(List.of(Kept.all(deliveries.get(0))));
    for (SourcePiece piece : deliveries.subList(1, deliveries.size())) {
      List<SourcePiece> earlier = deliveries.subList(0, kept.size());
      long earlierRows = kept.stream().mapToLong(Kept::rows).sum();
      DuplicateRows.Verdict verdict = repeats.beyond(earlier, piece);
      long both = piece.origin().rows() - verdict.kept();
      tell(earlier, piece, both, earlierRows - both, verdict.kept());
      kept.add(Kept.of(piece, verdict));
    }
    return kept;
  }

  private void tell(
      List<SourcePiece> earlier, SourcePiece piece, long both, long onlyEarlier, long onlyLater) {
    String before =
        earlier.stream().map(one -> labels.of(one.origin().path())).collect(joining(" or "));
    String later = labels.of(piece.origin().path());
    boolean latest = policy.duplicates() == Duplicates.LATEST;
    summary.tell(
        note(
            "delivered-again",
            policy.key()
                + " was delivered again: "
                + Phrases.count(both, "row")
                + " in both deliveries, "
                + Phrases.number(onlyEarlier)
                + " only in "
                + before
                + ", "
                + Phrases.number(onlyLater)
                + " only in "
                + later
                + (latest ? ", which replaces what came before" : "")));
    if (onlyEarlier > 0 && onlyLater > 0 && !latest) {
      summary.tell(
          warning(
                  "deliveries-differ",
                  "each delivery has rows that the other lacks. If "
                      + later
                      + " corrects rows, they now count twice; --duplicates latest keeps only the"
                      + " last delivery, and --duplicates corrections the last row of each key")
              .about(policy.key()));
    }
  }
}
