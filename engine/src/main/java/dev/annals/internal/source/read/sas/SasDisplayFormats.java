package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.DateEncoding;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A SAS number is a date or a time only by its display format, which says what its unit is. */
public final class SasDisplayFormats {
  private static final Pattern DAYS =
      Pattern.compile(
          "DATE|DAY|DOWNAME|JULDAY|JULIAN|MONNAME|MONTH|MONYY|QTRR?|YEAR|YYMON|NENGO|MINGUO|HDATE|HEBDATE|PDJUL[GI]|WEEKDAY|WEEKDAT[EX]|WORDDAT[EX]|(YY)?WEEK[UVW]"
              + "|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|(B|E|IS|ND)8601DA|NLDATE[A-Z]*|[A-Z]{3}DF(DD|DE|DN|DWN|MN|MY|WDX|WKX)");
  private static final Pattern SECONDS =
      Pattern.compile(
          "DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC|WEEKV)|(B|E|IS|ND)8601(D[NTXZ]|LX)|NLDATM[A-Z]*|[A-Z]{3}DFDT");
  private static final Pattern CLOCK =
      Pattern.compile("TIME|TIMEAMPM|HHMM|HOUR|MMSS|TOD|(B|E|IS|ND)8601(T[MXZ]|LZ)|NLTIM(E|AP)");

  private SasDisplayFormats() {}

  public static @Nullable DateEncoding dateEncoding(String format) {
    String name = name(format);
    if (DAYS.matcher(name).matches()) {
      return new DateEncoding(
          "SAS", DateEncoding.DATES, DateEncoding.DAY, SasCalendar::epochMicros);
    }
    ColumnStorage storage =
        SECONDS.matcher(name).matches()
            ? ColumnStorage.TIMESTAMP
            : CLOCK.matcher(name).matches() ? ColumnStorage.TIME : null;
    return storage == null
        ? null
        : new DateEncoding("SAS", List.of(storage), DateEncoding.SECOND, SasCalendar::epochMicros);
  }

  /** Returns a format's name without the width that some writers leave in it, as in DATE9. */
  static String name(String format) {
    return format.trim().toUpperCase(Locale.ROOT).replaceFirst("[0-9.]+$", "");
  }
}
