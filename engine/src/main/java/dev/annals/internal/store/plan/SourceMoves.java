package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.change;

import com.google.gson.reflect.TypeToken;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Sources that go from one part to another. Each leaves its old part only once it has been
 * converted for the new one, and both parts are published together. Until then the moves are kept
 * in {@code .annals/moves.json}, so that whichever build finishes the change leaves no row twice.
 */
public final class SourceMoves {
  /** A source, by its part and its path. */
  public record Place(PartKey part, String path) {}

  /** The paths differ where a workbook gives way to its sheets, or the file has moved too. */
  public record Move(Place from, Place to) {}

  private final Path file;
  private final MovedSources relocations;
  private final Set<Move> moves = new LinkedHashSet<>();

  /** Reads the moves that are under way. */
  public SourceMoves(StoreLayout layout, MovedSources relocations) throws IOException {
    this.file = layout.state().resolve("moves.json");
    this.relocations = relocations;
    StateFiles.read(file, new TypeToken<List<Move>>() {}).ifPresent(moves::addAll);
  }

  /** Saves a run's moves. One that leads back to where a source came from takes that move back. */
  public void add(List<Move> planned) throws IOException {
    if (!planned.isEmpty()) {
      moves.removeIf(
          earlier -> planned.stream().anyMatch(move -> move.to().equals(earlier.from())));
      moves.addAll(planned);
      StateFiles.write(file, List.copyOf(moves));
    }
  }

  public boolean isLeaving(HeldSource source) {
    return moves.stream().anyMatch(move -> isAt(move.from(), source));
  }

  static void tell(List<Move> moves, boolean isDone, SummaryBuilder summary) {
    if (!moves.isEmpty()) {
      summary.tell(
          change(
              "sources-moved",
              Phrases.count(moves.size(), "source"),
              isDone ? " moved from " : " would move from ",
              registers(moves.stream().map(Move::from)),
              " to ",
              registers(moves.stream().map(Move::to))));
    }
  }

  /**
   * Takes the parts out of the inventory that all their sources have left, and returns the plans
   * that write the other old parts again.
   */
  public List<PartPlan> leave(PartInventory inventory, SummaryBuilder summary) {
    List<Move> arrived = inBothPlaces(inventory);
    tell(arrived, true, summary);
    Map<PartKey, Set<String>> leaving = new TreeMap<>();
    arrived.stream()
        .flatMap(move -> at(move.from(), inventory))
        .flatMap(source -> source.shares().stream())
        .forEach(
            share ->
                leaving
                    .computeIfAbsent(share.part().key(), key -> new HashSet<>())
                    .add(share.entry().origin().id()));
    List<PartPlan> rewrites = new ArrayList<>();
    leaving.forEach(
        (key, ids) -> {
          StoredPart part = inventory.part(key).orElseThrow();
          // A source that was set aside may fill the part again.
          boolean isArranged =
              inventory.parts(key.register()).stream().anyMatch(StoredPart::isArranged);
          if (!isArranged && ids.size() == part.provenance().sources().size()) {
            inventory.remove(key);
          } else {
            rewrites.add(new PartPlan(key, part, List.of(), part.provenance().duplicates(), ids));
          }
        });
    return rewrites;
  }

  /** Call once the change is published. An old part that could not be written is tried again. */
  public void finish(PartInventory inventory) throws IOException {
    if (!moves.isEmpty() && inBothPlaces(inventory).isEmpty()) {
      DurableFiles.delete(file);
    }
  }

  private List<Move> inBothPlaces(PartInventory inventory) {
    return moves.stream()
        .filter(move -> at(move.to(), inventory).findAny().isPresent())
        .filter(move -> at(move.from(), inventory).findAny().isPresent())
        .toList();
  }

  private Stream<HeldSource> at(Place place, PartInventory inventory) {
    return HeldSource.of(inventory.parts(place.part().register())).stream()
        .filter(source -> isAt(place, source));
  }

  private boolean isAt(Place place, HeldSource source) {
    return source.key().equals(place.part())
        && relocations.current(source.origin()).location().path().equals(place.path());
  }

  private static String registers(Stream<Place> places) {
    return Phrases.some(places.map(place -> place.part().register()).distinct().toList());
  }
}
