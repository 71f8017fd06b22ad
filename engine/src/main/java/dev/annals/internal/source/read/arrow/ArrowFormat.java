package dev.annals.internal.source.read.arrow;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.util.List;

/** Feather, which is Arrow's file format, and Arrow's streams. */
public final class ArrowFormat extends SourceFormat {
  public ArrowFormat() {
    super("arrow", List.of(".feather", ".arrow", ".arrows", ".ipc"));
  }

  /** Revision 1 kept the value labels that R has for dates and times. */
  @Override
  public int revision() {
    return 1;
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    FileSignatures.expect(input.file(), FileSignatures.ARROW);
    return ArrowReading.open(input.file(), context);
  }
}
