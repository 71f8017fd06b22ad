package dev.annals.internal.store.plan;

import com.google.gson.reflect.TypeToken;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A store's {@link PlacingRules}, in {@code .annals/placing.json}. A run reads them before it looks
 * for sources, and adds what its options say. It saves them under the store's lock before it writes
 * a part, so no part is ever placed by a rule that the store has not kept.
 */
public final class RememberedPlacing {
  private final Path file;
  private final PlacingRules stored;
  private PlacingRules rules;

  public RememberedPlacing(StoreLayout layout) throws IOException {
    file = layout.state().resolve("placing.json");
    stored = read();
    rules = stored;
  }

  /** The rules as the store had them before this run. */
  public PlacingRules stored() {
    return stored;
  }

  /** The rules with this run's changes. */
  public PlacingRules rules() {
    return rules;
  }

  public void set(PlacingRules changed) {
    rules = changed;
  }

  /** Saves this run's changes, and keeps those that another run has made since they were read. */
  public void save() throws IOException {
    if (!rules.equals(stored)) {
      PlacingRules kept =
          read().without(rule -> stored.rules().contains(rule) && !rules.rules().contains(rule));
      StateFiles.write(file, kept.with(rules.without(stored.rules()::contains)));
    }
  }

  private PlacingRules read() throws IOException {
    return StateFiles.read(file, TypeToken.get(PlacingRules.class)).orElse(PlacingRules.NONE);
  }
}
