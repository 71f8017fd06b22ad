package dev.annals.internal.source.read.typing;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.SafeTyping;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The spellings that change no cell, and text wherever the cells could be read in two ways. */
final class SafeRules implements TypingRules {
  private final SafeTyping typing;
  private final List<TypingTest> tests = new ArrayList<>();

  SafeRules(CellPatterns words, SafeTyping typing) {
    this.typing = typing;
    if (words.hasOwnTruths()) {
      tests.add(words.logical("true TRUE True", "false FALSE False", TypingTest::trimmed));
    }
    for (CellSpelling spelling : typing.candidates()) {
      boolean ungrouped =
          words.settings.has(ReadSetting.GROUPING_MARK) && spelling.uniclass().type().isNumber();
      tests.add(TypingTest.of(spelling, ungrouped ? words::ungrouped : cell -> cell));
    }
  }

  @Override
  public List<TypingTest> tests() {
    return tests;
  }

  @Override
  public Verdict decide(TestResults tally) {
    Verdict first = TypingRules.super.decide(tally);
    if (first.test() == null || first.test().spelling() == null) {
      return first;
    }
    String doubt =
        typing
            .decide(
                tally.passed().stream()
                    .map(TypingTest::spelling)
                    .filter(Objects::nonNull)
                    .collect(toSet()))
            .doubt();
    return doubt == null ? first : new Verdict(null, doubt);
  }
}
