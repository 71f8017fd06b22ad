package dev.annals;

import java.util.List;

/** One thing that a run has to tell, as data. Not for clients to implement. */
public interface Notice {
  /** How much attention a notice needs. */
  enum Level {
    /** An edit or a removal that was made. */
    CHANGE,
    /** Something that was done, which a user would want to know. */
    NOTE,
    /** Something that a user should check. */
    WARNING,
    /** Something that could not be done. */
    FAILURE
  }

  Level level();

  /**
   * Names the cause, such as {@code renamed-column}. It stays the same when the wording changes.
   */
  String kind();

  /** The file, register or part that the notice is about. Empty if it is about the whole run. */
  String subject();

  /** The whole notice as a user reads it, beginning with its subject. */
  String text();

  /** The text with {@code […]} in place of each of its {@link #values()}. */
  String textWithoutValues();

  /** What the text quotes from the data: cells, codes, labels and expressions. */
  List<String> values();

  /** Arguments that are likely to mend the cause when they are added to the same command. */
  List<String> remedy();
}
