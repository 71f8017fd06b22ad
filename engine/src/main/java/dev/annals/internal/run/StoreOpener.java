package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.Store;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.update.UpdateRequest;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.OpenStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Opens a store for reading, after mending its views if they do not fit its files. */
public final class StoreOpener {
  private StoreOpener() {}

  public static Store open(Path store) {
    StoreLayout layout = StoreLayout.at(store);
    SummaryBuilder summary = new SummaryBuilder();
    try {
      Optional<Store> opened = OpenStore.ifCurrent(store, summary);
      if (opened.isEmpty() && Files.isWritable(layout.database())) {
        mend(layout, summary);
        opened = OpenStore.ifCurrent(store, summary);
      }
      layout.waitingNotice().ifPresent(summary::tell);
      return opened.isPresent() ? opened.get() : OpenStore.inMemory(store, summary);
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
  }

  private static void mend(StoreLayout layout, SummaryBuilder summary) {
    try (StoreTransaction change = new StoreTransaction(layout, BuildOptions.defaults(), summary)) {
      change.publish(UpdateRequest.MEND);
    } catch (IOException | AnnalsException e) {
      summary.tell(
          warning(
              "views-not-mended",
              "the views do not fit the store's files, so the registers were opened without your"
                  + " own tables. To mend them, run ",
              layout.buildCommand(),
              ". It could not be done now: ",
              NoticeException.noticeOf(e, layout.root()).marked()));
    }
  }
}
