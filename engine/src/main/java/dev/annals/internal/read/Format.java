package dev.annals.internal.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A kind of file that Annals reads. */
public interface Format {
  /** Its short name, as in {@code annals list --kind}. */
  String kind();

  /** Its extensions, in lower case and with the dot. */
  List<String> extensions();

  /** The settings that affect it, so that a change to any other does not read a file again. */
  ReadSettings relevant(ReadSettings settings);

  /** Reads the file's header or first rows. */
  Reading open(Path file, ReadSettings settings, Workbench bench) throws IOException;
}
