package dev.annals.internal.source.read.fixed;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SheetChooser;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.text.TextBody;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Text whose columns lie at the positions that a layout gives. */
public final class FixedWidthFormat extends SourceFormat {
  public FixedWidthFormat() {
    super(
        "fixed",
        List.of(".dat", ".asc"),
        SettingGroup.LAYOUT,
        SettingGroup.CATALOGS,
        SettingGroup.ENCODING,
        SettingGroup.SKIPPED_LINES,
        SettingGroup.SHEET,
        SettingGroup.TYPING);
  }

  /** Revision 1 read {@code 2020/1/31 10:00} as a datetime. */
  @Override
  public int revision() {
    return 1;
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    List<UserNotice> notices = new ArrayList<>();
    FixedLayout layout = readLayout(input, settings, notices);
    FileSignatures.expectText(input.file());
    List<String> names = layout.types().stream().map(RecordType::name).toList();
    RecordType type =
        layout
            .types()
            .get(
                names.size() == 1
                    ? 0
                    : SheetChooser.choose(names, settings, "record type", notices::add));
    undecodableLabels(type).ifPresent(notices::add);
    TextBody body = TextBody.of(input, settings, layout.framing().charset());
    Path scratch = context.scratchFile();
    FileChannel channel = null;
    try {
      FixedFile file =
          FixedFile.of(
              body,
              layout,
              type,
              settings.get(ReadSetting.SKIP).orElse(layout.framing().linesAbove()),
              scratch);
      channel = FileChannel.open(file.body().path());
      return new FixedTable(file, channel, settings, context, notices);
    } catch (IOException | RuntimeException e) {
      if (channel != null) {
        channel.close();
      }
      Files.deleteIfExists(scratch);
      throw e;
    }
  }

  /**
   * A Stata dictionary that is not UTF-8 is from before Stata knew it, and is read as data files of
   * those years are.
   */
  private static FixedLayout readLayout(
      SourceInput input, ReadSettings settings, List<UserNotice> notices) throws IOException {
    SourceInput file = layoutOf(input, settings);
    FixedLayout layout = LayoutFiles.read(file, input.name(), settings.charset().orElse(UTF_8));
    if (!layout.framing().countsBytes()
        || settings.has(ReadSetting.ENCODING)
        || undecodableLabels(layout.types().get(0)).isEmpty()) {
      return layout;
    }
    layout = LayoutFiles.read(file, input.name(), FileText.ASSUMED);
    if (layout.types().get(0).fields().stream()
        .anyMatch(field -> !StandardCharsets.US_ASCII.newEncoder().canEncode(field.label()))) {
      notices.add(
          warning(
              "encoding-assumed",
              "its layout is not UTF-8, so its labels were read as "
                  + FileText.ASSUMED.name()
                  + "; --encoding names another"));
    }
    return layout;
  }

  /** The layout that the user named, or else the one that was found beside the data. */
  private static SourceInput layoutOf(SourceInput input, ReadSettings settings) {
    Optional<Path> named = settings.get(ReadSetting.LAYOUT).map(Path::of);
    if (named.isPresent()) {
      return new SourceInput(named.get(), String.valueOf(named.get().getFileName()), List.of());
    }
    List<String> beside = input.catalogs().stream().map(SourceInput::name).toList();
    if (beside.size() != 1) {
      throw new UnreadableSource(
          UserNotice.failure(
              "no-layout",
              beside.isEmpty()
                  ? "a file of fixed width needs a layout, and none lies beside it"
                  : "several layouts lie beside it: " + Phrases.some(beside),
              ". Name its Stata dictionary, DDI codebook or CSV of name, start and width with"
                  + " --layout"));
    }
    return input.catalogs().get(0);
  }

  private static Optional<UserNotice> undecodableLabels(RecordType type) {
    List<String> names =
        type.fields().stream()
            .filter(field -> (field.name() + field.label()).contains("\uFFFD"))
            .map(FixedField::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            warning(
                "undecodable-label",
                "bytes of its layout that do not decode became U+FFFD in the names or labels of "
                    + Phrases.columns(names)
                    + ". Save the layout as UTF-8"));
  }
}
