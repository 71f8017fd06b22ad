package dev.annals.internal.store.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Makes the stamps by which a build knows that what the last one found still holds. */
public final class ChangeStamps {
  private ChangeStamps() {}

  /**
   * Digests some facts together with the program, the store's place and its database. There is no
   * stamp where an edit of the database could go unseen: in its log, or on a disk that keeps times
   * in whole seconds.
   */
  public static Optional<String> of(StoreLayout layout, List<Object> facts) throws IOException {
    Path database = layout.database();
    if (!Files.exists(database)
        || Files.exists(Path.of(database + ".wal"))
        || Files.getLastModifiedTime(database).to(TimeUnit.MICROSECONDS) % 1_000_000 == 0) {
      return Optional.empty();
    }
    String all =
        List.of(program(), layout.buildCommand(), StoredPart.stamp(database), facts).toString();
    return Optional.of(UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8)).toString());
  }

  /** Tells this build of Annals from others, which may warn of other things. */
  private static String program() throws IOException {
    URLConnection code =
        requireNonNull(ChangeStamps.class.getResource("ChangeStamps.class")).openConnection();
    return ChangeStamps.class.getPackage().getImplementationVersion()
        + " "
        + code.getLastModified();
  }
}
