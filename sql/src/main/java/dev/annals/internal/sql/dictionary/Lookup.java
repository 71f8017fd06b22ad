package dev.annals.internal.sql.dictionary;

/**
 * In some years, a variable's codes are looked up in a table that was copied into the store. A
 * store keeps it as JSON, so the names of its components are part of the store's format.
 *
 * @param target the variable that gets the table's values, or empty if they are value labels
 * @param table the name of the copy, which is a digest of its keys and values
 * @param uniclass the class of the table's values
 * @param source where the table came from, for the user to read
 */
public record Lookup(
    String uniname, YearSet years, String target, String table, String uniclass, String source) {
  /** The folder of the copies within a store. */
  public static final String FOLDER = ".annals/lookups";

  /** Returns where the copy lies within its store. */
  String path() {
    return FOLDER + "/" + table + ".parquet";
  }

  public boolean givesLabels() {
    return target.isEmpty();
  }

  public Lookup of(String variable, YearSet when) {
    return new Lookup(variable, when, target, table, uniclass, source);
  }

  /** Whether both make one variable, or both label one variable's codes. */
  public boolean hasTheResultOf(Lookup other) {
    return target.equalsIgnoreCase(other.target)
        && (!givesLabels() || uniname.equals(other.uniname));
  }

  /** Returns a phrase such as "lookup of KOM as KOM07 in -2006". */
  public String phrase() {
    return "lookup of " + uniname + " as " + (givesLabels() ? "labels" : target) + years.phrase();
  }
}
