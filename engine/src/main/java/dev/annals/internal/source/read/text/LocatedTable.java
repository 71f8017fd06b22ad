package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The table of a text file or a sheet.
 *
 * @param file as far as the table goes
 * @param warnings about what lies below the table
 */
record LocatedTable(TextFile file, TextLayout layout, List<UserNotice> warnings) {
  /** Padding fills a block. More than this is what a failed copy leaves. */
  private static final int LONGEST_PADDING = 4096;

  static LocatedTable in(TextFile whole, ReadSettings settings) throws IOException {
    TextFile file = TextTail.withoutPadding(whole);
    List<UserNotice> warnings = new ArrayList<>();
    if (whole.end() - file.end() > LONGEST_PADDING) {
      warnings.add(
          warning(
              "long-padding",
              "its last "
                  + Phrases.count(whole.end() - file.end(), "byte")
                  + " are padding, and were passed over. If a failed copy left them, rows are"
                  + " missing"));
    }
    TextLayout layout = LayoutFinder.find(file, settings);
    TextFile table;
    Optional<Integer> lines = settings.get(ReadSetting.SKIP_FOOTER);
    if (lines.isPresent()) {
      table = TextTail.withoutLines(file, lines.get(), layout.delimiter());
      if (lines.get() > 0) {
        FooterFinder.doubtSkipping(file.aligned(layout.aligned()), layout).ifPresent(warnings::add);
      }
    } else {
      FooterFinder.Footer footer = FooterFinder.find(file.aligned(layout.aligned()), layout);
      table = footer.table();
      warnings.addAll(footer.warnings());
    }
    // In a short file, the footer was among the lines that the layout was found from.
    layout = table.end() == file.end() ? layout : LayoutFinder.find(table.aligned(false), settings);
    return new LocatedTable(table.aligned(layout.aligned()), layout, warnings);
  }
}
