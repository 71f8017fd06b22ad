package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;

/**
 * The value labels in the catalogs beside a data set. A catalog that cannot be read costs only its
 * labels.
 */
public final class SasUserFormats {
  private final Map<String, CatalogEntry> byName = new HashMap<>();
  private final FileText dataSet;

  public SasUserFormats(SourceInput input, ReadSettings settings, FileText dataSet) {
    this.dataSet = dataSet;
    for (SourceInput catalog : input.catalogs()) {
      try (FileChannel channel = FileChannel.open(catalog.file())) {
        FileSignatures.expect(catalog.file(), FileSignatures.SAS_CATALOG);
        CatalogFile.entries(RandomAccessBytes.of(channel), catalog, settings)
            .forEach(entry -> byName.putIfAbsent(entry.name(), entry));
      } catch (IOException | UnreadableSource e) {
        warnOfLostLabels(catalog.name(), NoticeException.noticeOf(e, catalog.file()));
      }
    }
  }

  /** Returns the value labels of a column with this display format. */
  public CodeList codes(String format) {
    CatalogEntry entry = byName.get(SasDisplayFormats.name(format));
    CodeList codes = new CodeList();
    if (entry != null) {
      try {
        if (!entry.addTo(codes)) {
          dataSet.warn(
              "range-labels",
              "the format "
                  + entry.name()
                  + " also labels ranges of values, and only its labels of single values were"
                  + " kept");
        }
      } catch (UnreadableSource e) {
        warnOfLostLabels("the format " + entry.name(), e.notice());
        return new CodeList();
      }
    }
    return codes;
  }

  private void warnOfLostLabels(String origin, UserNotice cause) {
    dataSet.warn("unreadable-labels", "it has no value labels from ", origin, ": ", cause.body());
  }
}
