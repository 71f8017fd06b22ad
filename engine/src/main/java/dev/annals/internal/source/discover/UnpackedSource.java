package dev.annals.internal.source.discover;

import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.SourceInput;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A source and its catalogs as plain files. Closing deletes those that were unpacked. */
public final class UnpackedSource implements Closeable {
  private final List<Path> scratch = new ArrayList<>();
  private final List<SourceInput> inputs = new ArrayList<>();

  private UnpackedSource() {}

  static UnpackedSource of(
      SourceLocation source, List<SourceLocation> catalogs, ReadContext context)
      throws IOException {
    UnpackedSource unpacked = new UnpackedSource();
    try {
      for (SourceLocation holding : Stream.concat(Stream.of(source), catalogs.stream()).toList()) {
        Path target = context.scratchFile();
        unpacked.scratch.add(target);
        unpacked.inputs.add(new SourceInput(holding.unpack(target), holding.name(), List.of()));
      }
      return unpacked;
    } catch (IOException | RuntimeException e) {
      unpacked.close();
      throw e;
    }
  }

  public SourceInput input() {
    return new SourceInput(
        inputs.get(0).file(), inputs.get(0).name(), inputs.subList(1, inputs.size()));
  }

  @Override
  public void close() throws IOException {
    for (Path file : scratch) {
      Files.deleteIfExists(file);
    }
  }
}
