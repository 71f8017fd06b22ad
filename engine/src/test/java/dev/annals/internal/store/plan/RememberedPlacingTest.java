package dev.annals.internal.store.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RememberedPlacingTest {
  @Test
  void keepsTheChangesOfTwoRunsThatBeganTogether(@TempDir Path store) throws IOException {
    StoreLayout layout = StoreLayout.at(store);
    RememberedPlacing first = new RememberedPlacing(layout);
    first.set(PlacingRules.NONE.with("waves", "B", "2001").with("waves", "C", "2002"));
    first.save();
    RememberedPlacing one = new RememberedPlacing(layout);
    RememberedPlacing other = new RememberedPlacing(layout);
    one.set(one.rules().with("waves", "C", "2003").without(rule -> rule.subject().equals("B")));
    other.set(other.rules().with("waves", "D", "2005"));
    one.save();
    other.save();

    assertThat(new RememberedPlacing(layout).rules().of("waves"))
        .isEqualTo(Map.of("C", "2003", "D", "2005"));
  }
}
