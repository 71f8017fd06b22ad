package dev.annals.internal.use.export;

import dev.annals.ExportOptions;
import dev.annals.OutputFormat;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An export with one or more files for each year. They appear when all of them are written. */
final class YearFiles {
  private final ExportLayout layout;
  private final OutputFormat format;
  private final ExportOptions options;
  private final SummaryBuilder summary;
  private final Map<Path, Path> placeByDraft = new LinkedHashMap<>();
  private long rows;

  YearFiles(
      ExportLayout layout, OutputFormat format, ExportOptions options, SummaryBuilder summary) {
    this.layout = layout;
    this.format = format;
    this.options = options;
    this.summary = summary;
  }

  ExportResult write(ExportDataset all) throws IOException {
    List<@Nullable Integer> years = all.years();
    List<Path> earlier = layout.earlier(years, summary);
    if (!earlier.isEmpty() && !options.overwrite()) {
      throw OutputFile.exists(earlier.get(0));
    }

    Path drafts = Files.createDirectories(OutputFile.drafts(layout.folder()));
    try {
      if (options.maxSize().isEmpty()) {
        FormatWriter writer = FormatWriters.of(format, all, summary);
        for (Integer year : years) {
          rows += writer.write(all.ofYear(year), draft(drafts, year, 0));
        }
      } else if (!years.isEmpty()) {
        cut(all, years, drafts);
      }
      setAside(earlier, drafts);
      for (Map.Entry<Path, Path> file : placeByDraft.entrySet()) {
        DurableFiles.move(file.getKey(), file.getValue());
      }
    } finally {
      FolderRemoval.delete(drafts);
    }
    return new ExportResult(rows, List.copyOf(placeByDraft.values()));
  }

  /** One writer serves all the years, so that a column has the same type in every piece. */
  private void cut(ExportDataset all, List<@Nullable Integer> years, Path drafts)
      throws IOException {
    List<DatasetSnapshot> snapshots = new ArrayList<>();
    for (Integer year : years) {
      snapshots.add(DatasetSnapshot.take(all.ofYear(year), drafts));
    }
    SizeSplitter splitter =
        new SizeSplitter(
            FormatWriters.of(format, DatasetSnapshot.union(snapshots), summary),
            options.maxSize().orElseThrow());
    for (int i = 0; i < years.size(); i++) {
      DatasetSnapshot snapshot = snapshots.get(i);
      long done = 0;
      for (int piece = 0; done < snapshot.rows(); piece++) {
        done += splitter.write(snapshot, done, draft(drafts, years.get(i), piece));
      }
      rows += done;
      Files.delete(snapshot.file());
    }
  }

  /** A draft has its file's name, which a SAS file also gives to its data set. */
  private Path draft(Path drafts, @Nullable Integer year, int piece) throws IOException {
    Path place = layout.folder().resolve(layout.name(year, piece));
    Path draft =
        Files.createDirectory(drafts.resolve(Integer.toString(placeByDraft.size())))
            .resolve(place.getFileName());
    placeByDraft.put(draft, place);
    return draft;
  }

  /** Moves the earlier export out of the way: all of it or, if a file is open elsewhere, none. */
  private static void setAside(List<Path> earlier, Path drafts) throws IOException {
    for (int i = 0; i < earlier.size(); i++) {
      try {
        Files.move(earlier.get(i), drafts.resolve("earlier-" + i));
      } catch (FileSystemException e) {
        for (int back = 0; back < i; back++) {
          Files.move(drafts.resolve("earlier-" + back), earlier.get(back));
        }
        throw OutputFile.inUse(earlier.get(i), e);
      }
    }
  }
}
