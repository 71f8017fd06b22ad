package dev.annals.internal.harmonise.notices;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RegisterLookups;

/** Warns of the codes that lookups lack, and of lookups that cannot be used. */
final class LookupNotices {
  private LookupNotices() {}

  static void tell(RegisterDictionary dictionary, SummaryBuilder summary) {
    dictionary
        .lookups()
        .faults()
        .forEach(
            (lookup, cause) ->
                summary.tell(
                    warning("lookup-left-out", "the ", lookup.phrase(), " is left out: ", cause)
                        .about(dictionary.register())));
    for (RegisterLookups.Gap gap : dictionary.lookups().gaps()) {
      summary.tell(
          warning(
                  "lookup-lacks-codes",
                  "the " + gap.lookup().phrase() + " lacks " + (gap.hasMore() ? "at least " : ""),
                  Phrases.count(gap.codes().size(), "code"),
                  ", in " + Phrases.count(gap.cells(), "cell") + ": ",
                  value(Phrases.some(gap.codes())))
              .about(dictionary.register()));
    }
  }
}
