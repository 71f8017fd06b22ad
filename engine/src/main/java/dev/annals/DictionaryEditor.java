package dev.annals;

import dev.annals.stages.StagePlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reviews and edits the dictionary of one register of a store. Each edit is all or nothing: it is
 * stored and the views are made again, or it throws an {@link AnnalsException} that lists every
 * mistake. It holds nothing open. Not for clients to implement.
 */
public interface DictionaryEditor {
  /** An editor whose edits only say what they would change. */
  DictionaryEditor dryRun();

  /** Writes the dictionary as an Excel workbook, and refuses to replace a file. */
  default void exportWorkbook(Path workbook) {
    exportWorkbook(workbook, false);
  }

  /** Writes the dictionary as an Excel workbook, in place of any file of that name. */
  default void replaceWorkbook(Path workbook) {
    exportWorkbook(workbook, true);
  }

  /**
   * The same as {@link #replaceWorkbook} if {@code overwrite}, else {@link #exportWorkbook(Path)}.
   */
  void exportWorkbook(Path workbook, boolean overwrite);

  /** Applies a workbook from {@link #exportWorkbook}, or from the R package dataRC. */
  Changes importWorkbook(Path workbook);

  /** Makes the others part of {@code keep}, unless some row has a value in two of them. */
  Changes merge(String keep, List<String> others);

  /**
   * Puts columns into a variable, new or not. Another column that it has in one of their years
   * becomes a variable that is named with its first year.
   *
   * @param columns each as {@code 2013:Q59A} or {@code 2013-2015:Q59A}, by its name in the source
   */
  Changes map(String uniname, List<String> columns);

  /**
   * Turns stored values into others, in place of earlier recodes of these values and years.
   *
   * @param variables names, in which {@code *} and {@code ?} are wildcards
   * @param years such as {@code 1998-2007}; empty for all
   * @param recodes what each value, or range such as {@code 97 thru 99}, becomes; empty for missing
   */
  Changes recode(List<String> variables, String years, Map<String, String> recodes);

  /**
   * Makes missing whichever code has one of these labels in each year, whatever its case, accents,
   * spaces or apostrophe.
   *
   * @param variables names, in which {@code *} and {@code ?} are wildcards
   */
  Changes missing(List<String> variables, List<String> labels);

  /**
   * Gives equal value labels one code in all years and different labels different codes, keeping
   * the earliest year's.
   *
   * @param variables names, in which {@code *} and {@code ?} are wildcards
   */
  Changes align(List<String> variables);

  /**
   * Adds a variable with the table's value for each code. The table is copied into the store.
   *
   * @param years those in which the table holds, such as {@code -2006}; empty for all
   */
  Changes lookup(String uniname, String years, LookupSource table, String newVariable);

  /** As {@link #lookup}, but the table's values become the labels of the variable's codes. */
  Changes lookupLabels(String uniname, String years, LookupSource table);

  /**
   * Takes back a variable's lookups.
   *
   * @param newVariable the variable that they add, empty for the labels, or null for all
   */
  Changes removeLookup(String uniname, @Nullable String newVariable);

  /** Gives a variable another name. Its recodes and labels follow it. */
  default Changes rename(String uniname, String newName) {
    return set(uniname, null, Objects.requireNonNull(newName));
  }

  /**
   * Chooses a variable's class, such as {@code integer} or {@code code(3)}, for all years to come.
   */
  default Changes setClass(String uniname, String uniclass) {
    if (uniclass.isBlank()) {
      throw new IllegalArgumentException("name a class, or call resetClass");
    }
    return set(uniname, uniclass, null);
  }

  /** Takes back a chosen class, so that the variable has the class that its data proposes. */
  default Changes resetClass(String uniname) {
    return set(uniname, "", null);
  }

  /**
   * Sets a variable's class and its name in one edit.
   *
   * @param uniclass null to leave it, or empty to go back to the proposal
   * @param newName null to leave it
   */
  Changes set(String uniname, @Nullable String uniclass, @Nullable String newName);

  /** Sets a variable's class, name and label in one edit. Null leaves any of them. */
  Changes set(
      String uniname, @Nullable String uniclass, @Nullable String newName, @Nullable String label);

  /** Labels a variable, derived or not. An empty label goes back to that of its sources. */
  default Changes setLabel(String uniname, String label) {
    return set(uniname, null, null, Objects.requireNonNull(label));
  }

  /** Takes back the register's last edit, whatever made it. Each call goes one further back. */
  Changes undo();

  /** Orders the variables by coverage, then by name. */
  Changes sort();

  /**
   * Stores derivations after those that the register has, and makes them columns of its view.
   *
   * @param assignments each {@code name := expression}; empty ones and comments are passed over
   */
  Changes derive(List<String> assignments);

  /** Takes back every assignment to these names. */
  Changes removeDerived(List<String> names);

  /** Declares the variables that are unique and present within each year and period. */
  Changes setKey(List<String> uninames);

  Changes removeKey();

  /** Declares that each value of a variable is found in a target such as {@code bef.PNR}. */
  Changes addLink(String uniname, String target);

  /** Takes back a variable's link to a target, or with null all its links. */
  Changes removeLink(String uniname, @Nullable String target);

  /** Declares a condition that no row may make false. It is SQL, as in a derivation. */
  Changes setRule(String name, String condition);

  Changes removeRule(String name);

  /** Records those of the findings of {@link Annals#check} that are this register's as known. */
  Changes accept(List<Finding> findings, String note);

  /** Takes back every {@link #accept}. */
  Changes forgetAccepted();

  /** The stages and the SQL of the register's view with these derivations too. Stores nothing. */
  StagePlan explain(List<String> assignments);

  /** Returns a script that defines the register over its Parquet files, where they are now. */
  default String sql(SqlDialect dialect) {
    return sql(dialect, null);
  }

  /**
   * Returns a script that defines the register over its Parquet files.
   *
   * @param root where the engine that runs it finds the store's folder; null for where it is now
   */
  String sql(SqlDialect dialect, @Nullable String root);

  /** The sure suggestions, then the likely ones, and last the shifts in codes. */
  List<Suggestion> suggest();

  /** Makes all the {@linkplain Suggestion#isSure sure} suggestions, as one edit. */
  Changes applySuggestions();

  /** Turns down what is suggested about a variable now, and silences the warnings of it. */
  Changes dismiss(String uniname);

  /** Turns down, for good, that these two variables are one. */
  Changes dismiss(String uniname, String other);

  /** What an edit changed, or would. */
  interface Changes {
    /** One line for each change. */
    List<String> lines();

    List<String> warnings();

    /** The changes, notes and warnings as data. */
    List<Notice> notices();

    long invalidCellsBefore();

    long invalidCells();
  }

  /** Something to consider. Nothing is ever applied unasked. */
  interface Suggestion {
    /**
     * {@code merge} for whole variables that look like one; {@code map} for single columns that do;
     * {@code split} for columns that do not belong in their variable; {@code align} for value
     * labels that change their codes; {@code recode} for unlabelled codes that shift.
     */
    String kind();

    /** The variable that it is about, or the new one that it would make. */
    String uniname();

    /** The first variable that would give columns to {@link #uniname}, if any. */
    @Nullable String other();

    String reason();

    /** The command that follows it. A {@code recode} has none, since the data cannot say how. */
    @Nullable String command();

    /** Whether {@link #applySuggestions} makes it. The others are only likely. */
    default boolean isSure() {
      return false;
    }

    /** {@link #uniname}, and every variable that would give columns to it. */
    default List<String> variables() {
      String other = other();
      return other == null ? List.of(uniname()) : List.of(uniname(), other);
    }

    /** The different labels of its columns, oldest first. */
    default List<String> labels() {
      return List.of();
    }
  }
}
