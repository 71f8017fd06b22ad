package dev.annals;

/**
 * What happens to rows that repeat when a year is delivered more than once. Dropped rows are set
 * aside in the store, so another policy can be applied later.
 */
public enum Duplicates {
  /** A row stays as often as in the one delivery that has it most. The default. */
  ACROSS_FILES,
  /** One of each row stays in the part, wherever its repeats came from. */
  ALL,
  /** Only the delivery that was added last stays. */
  LATEST,
  /** No row is dropped. */
  KEEP,
  /**
   * A later delivery's row replaces the earlier row that has its key, and the others stay. The
   * register needs a key that is present and unique in each delivery.
   */
  CORRECTIONS
}
