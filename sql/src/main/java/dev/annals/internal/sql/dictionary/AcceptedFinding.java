package dev.annals.internal.sql.dictionary;

/**
 * A finding of {@code annals check} that the user knows of. A store keeps it as JSON, so the names
 * of its components are part of the store's format.
 *
 * @param uniname empty for a finding about rows, a key or a rule
 * @param year empty for sources without a year
 * @param detail tells apart findings of one check and place, such as "up" and "down"
 * @param rows how many rows failed a declared check; more than that are a new finding
 */
public record AcceptedFinding(
    String check,
    String uniname,
    String year,
    String period,
    String detail,
    long rows,
    String note) {

  /** Whether both are about the same finding, whatever their counts and notes. */
  public boolean isAbout(AcceptedFinding other) {
    return check.equalsIgnoreCase(other.check)
        && uniname.equals(other.uniname)
        && year.equals(other.year)
        && period.equalsIgnoreCase(other.period)
        && detail.equalsIgnoreCase(other.detail);
  }

  public AcceptedFinding of(String variable) {
    return new AcceptedFinding(check, variable, year, period, detail, rows, note);
  }
}
