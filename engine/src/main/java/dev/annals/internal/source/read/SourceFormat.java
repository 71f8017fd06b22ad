package dev.annals.internal.source.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A kind of file that Annals reads. */
public abstract class SourceFormat {
  private final String kind;
  private final List<String> extensions;
  private final Set<SettingGroup> settings;

  protected SourceFormat(String kind, List<String> extensions, SettingGroup... settings) {
    this.kind = kind;
    this.extensions = extensions;
    this.settings = Set.of(settings);
  }

  /** The format's short name, as in {@code annals list --kind}. */
  public String kind() {
    return kind;
  }

  /** The format's file extensions, in lower case and with the dot. */
  public List<String> extensions() {
    return extensions;
  }

  /** The groups of reading options that affect the format. Any other option is idle. */
  public Set<SettingGroup> settings() {
    return settings;
  }

  /**
   * How many releases have corrected the way that this format is read. A source remembers it, and
   * is read again once it is higher. Raise it when a file that converted before now gives other
   * cells, columns or labels, and not when a refused file becomes readable.
   */
  public int revision() {
    return 0;
  }

  /**
   * Whether an earlier revision may have misread a file. It is true unless a quick look says no.
   */
  public boolean mayHaveMisread(Path file) {
    return true;
  }

  /**
   * A sheet of a workbook, or a data set of a transport file.
   *
   * @param isShown whether it is visible and holds anything
   */
  public record SheetEntry(String name, boolean isShown) {}

  /** Lists a file's sheets, for a format that takes {@link SettingGroup#SHEET}. */
  public List<SheetEntry> sheets(Path file) throws IOException {
    return List.of();
  }

  /** Reads the file's header or first rows. The caller closes the result. */
  public abstract SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException;
}
