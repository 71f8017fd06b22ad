package dev.annals.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a size such as {@code 500MB}. A megabyte is a million bytes, and a MiB is 2^20. */
final class ByteSize implements CommandLine.ITypeConverter<Long> {
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) ?(?:([KMGT])(I)?)?B?");

  @Override
  public Long convert(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a size such as 500MB or 2GB");
    }
    int power = size.group(2) == null ? 0 : " KMGT".indexOf(size.group(2));
    return (long)
        (Double.parseDouble(size.group(1)) * Math.pow(size.group(3) == null ? 1000 : 1024, power));
  }
}
