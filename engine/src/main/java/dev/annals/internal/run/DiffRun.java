package dev.annals.internal.run;

import dev.annals.DeliveryDifference;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.diff.RegisterDiff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Compares the deliveries of a register by the key that its dictionary declares. */
public final class DiffRun {
  private DiffRun() {}

  public static List<DeliveryDifference> diff(Path store, String name, String years) {
    YearSet chosen =
        YearSet.parse(years)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "'" + years + "' is not years, such as 2022 or 2018-2020"));
    StoreLayout layout = StoreLayout.at(store);
    String register = layout.registerNamed(name);
    StoreOpener.open(store).close();
    RegisterKeys keys = new RegisterKeys(layout);
    try {
      return new RegisterDiff(layout, keys, keys::uniname).of(register, chosen);
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }
}
