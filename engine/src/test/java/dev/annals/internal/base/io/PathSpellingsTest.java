package dev.annals.internal.base.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Links stand in for a second drive letter and for a file system that ignores case. */
@EnabledOnOs(OS.LINUX)
class PathSpellingsTest {
  private final PathSpellings spellings = new PathSpellings();
  @TempDir Path folder;

  @Test
  void twoWaysToOneFileGiveOnePath() throws IOException {
    Path file = write("raw/bef2019.csv");
    Files.createLink(file.resolveSibling("BEF2019.CSV"), file);
    Path drive = Files.createSymbolicLink(folder.resolve("drive"), file.getParent());
    assertThat(spellings.unified(file)).isEqualTo(file);
    assertThat(spellings.unified(drive.resolve("BEF2019.CSV"))).isEqualTo(file);
    assertThat(spellings.unified(drive.resolve("gone.zip/a.csv")))
        .isEqualTo(file.resolveSibling("gone.zip/a.csv"));
  }

  @Test
  void equalFilesAndLinksOfOtherNamesStayApart() throws IOException {
    Path file = write("raw/bef2019.csv");
    Path link = Files.createLink(file.resolveSibling("bef2020.csv"), file);
    for (Path path : new Path[] {file, link, write("raw/BEF2019.csv"), write("b/bef2019.csv")}) {
      assertThat(spellings.unified(path)).isEqualTo(path);
    }
  }

  private Path write(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setLastModifiedTime(Files.writeString(file, "a\n1\n"), FileTime.fromMillis(0));
    Files.setLastModifiedTime(file.getParent(), FileTime.fromMillis(0));
    return file;
  }
}
