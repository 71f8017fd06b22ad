package dev.annals.internal.source.discover;

import dev.annals.internal.base.io.RegisterNames;

/** Where a year, a wave or a month stands in a name. */
record NameSpan(int start, int end) {

  /** The register that the name gives: the text before the span, or else that after it. */
  String register(String name) {
    String before = RegisterNames.clean(name.substring(0, start));
    return before.isEmpty() ? RegisterNames.clean(name.substring(end)) : before;
  }

  /** The text after the span, if that is no part of the register's name. */
  String rest(String name) {
    return RegisterNames.clean(name.substring(0, start)).isEmpty()
        ? ""
        : RegisterNames.clean(name.substring(end));
  }

  /** The name without the span, and with one separator in its place. */
  String cut(String name) {
    String before = name.substring(0, start).replaceFirst("[-_. ]+$", "");
    String after = name.substring(end).replaceFirst("^[-_. ]+", "");
    return before.isEmpty() || after.isEmpty() ? before + after : before + "_" + after;
  }
}
