package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Notices where an unquoted NA, which is read as missing, may be a code like the others: Namibia's.
 */
final class NaAmongCodes {
  private static final Pattern CODE = Pattern.compile("[A-Z]{2}");

  private final BitSet withCodes = new BitSet();
  private final BitSet withOthers = new BitSet();
  private final BitSet withNa = new BitSet();

  /**
   * Takes one of the first cells, as written. A writer that quotes its codes would have quoted this
   * one.
   */
  void see(int column, String written) {
    if (written.equals("NA")) {
      withNa.set(column);
    } else if (!written.isEmpty() && !withOthers.get(column)) {
      (CODE.matcher(written).matches() ? withCodes : withOthers).set(column);
    }
  }

  /** The columns of codes whose first cells had no NA. */
  List<Integer> undecided() {
    return ofCodes().filter(column -> !withNa.get(column)).boxed().toList();
  }

  void hasNa(int column) {
    withNa.set(column);
  }

  Optional<UserNotice> notice(List<String> names) {
    List<String> doubted = ofCodes().filter(withNa::get).mapToObj(names::get).toList();
    return doubted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            UserNotice.warning(
                    "na-among-codes",
                    "NA is read as missing among the two-letter codes of "
                        + Phrases.columns(doubted)
                        + ". If it is a code, as for Namibia, use --na ''; if it is missing, --na"
                        + " NA says so")
                .withRemedy("--na", ""));
  }

  private IntStream ofCodes() {
    return withCodes.stream().filter(column -> !withOthers.get(column));
  }
}
