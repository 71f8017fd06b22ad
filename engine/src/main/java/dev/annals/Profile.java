package dev.annals;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a register, or one year or period of it, holds. Every figure is exact. Not for clients to
 * implement.
 */
public interface Profile {
  /** Null for a whole register, and for its part without a year. */
  @Nullable Integer year();

  /** Such as {@code 2018Q1}. Null unless it is the profile of one period. */
  @Nullable String period();

  long rows();

  /** The rows whose cells all equal those of an earlier row of the same year and period. */
  long repeatedRows();

  /** In the register's order. A year has them all: one that it lacks is missing in every row. */
  List<Figures> variables();

  /** One variable. Its valid, invalid and missing cells add up to the rows. */
  interface Figures {
    String uniname();

    String uniclass();

    /** The cells that have a value in the register. */
    long valid();

    /** The cells that its class does not take. */
    long invalid();

    /** The cells that are NULL or blank, or that a recode makes missing. */
    long missing();

    /** Its valid and invalid cells, by what each is on its own. */
    CellTypes cellTypes();

    /** How many different valid values it has. */
    long distinct();

    /** Its least valid value in the order of its class, as text. */
    @Nullable String min();

    @Nullable String max();

    /** Up to 30 valid values, commonest first, and equally common ones in their order. */
    List<Frequency> commonest();
  }

  /** Counts of cells by their own type, whatever the class of their variable. */
  interface CellTypes {
    /** Stored as logical, or exactly {@code true} or {@code false}. */
    long logical();

    /** Stored as a number, or text that reads as one. */
    long numeric();

    long text();

    /** Stored as a date, a datetime or a time. */
    long date();
  }

  /** A value, and how many cells hold it. */
  interface Frequency {
    String value();

    long count();
  }

  /** A text that is in {@code invalid.<register>}. */
  interface InvalidValue extends Frequency {
    /** The years that have it, oldest first. */
    List<YearCount> years();
  }

  /** So many cells of one year. */
  interface YearCount {
    @Nullable Integer year();

    long count();
  }
}
