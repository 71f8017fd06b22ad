package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.FileText;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The character sets behind the numbers in a SAS header. */
final class SasCharsets {
  private static final Set<Integer> UNSPECIFIED = Set.of(0, 204);

  private static final String NAMES =
      """
      20=UTF-8 28=US-ASCII 29=ISO-8859-1 30=ISO-8859-2 31=ISO-8859-3 32=ISO-8859-4 33=ISO-8859-5
      34=ISO-8859-6 35=ISO-8859-7 36=ISO-8859-8 37=ISO-8859-9 39=x-iso-8859-11 40=ISO-8859-15
      41=IBM437 42=IBM850 43=IBM852 44=IBM857 45=IBM00858 46=IBM862 47=IBM864 48=IBM865 49=IBM866
      50=IBM869 51=x-windows-874 52=x-IBM921 53=x-IBM922 54=x-IBM1129 56=x-IBM737 57=IBM775
      58=IBM860 59=IBM863 60=windows-1250 61=windows-1251 62=windows-1252 63=windows-1253
      64=windows-1254 65=windows-1255 66=windows-1256 67=windows-1257 68=windows-1258 69=x-MacRoman
      70=x-MacArabic 71=x-MacHebrew 72=x-MacGreek 73=x-MacThai 75=x-MacTurkish 76=x-MacUkraine
      118=x-windows-950 119=x-EUC-TW 123=Big5 125=GB18030 126=x-mswin-936 128=x-IBM1381 134=EUC-JP
      136=windows-31j 138=windows-31j 140=EUC-KR 141=x-windows-949 142=x-windows-949
      163=x-MacIceland 167=ISO-2022-JP 168=ISO-2022-KR 169=ISO-2022-CN 205=GB18030 242=ISO-8859-13
      245=x-MacCroatian 246=x-MacCyrillic 247=x-MacRomania 248=x-SJIS_0213
      """;

  private SasCharsets() {}

  /** Returns the charset that a header's code stands for, or empty if it names none. */
  static Optional<Charset> declared(int number, SourceInput input, ReadSettings settings) {
    String prefix = number + "=";
    String name =
        Stream.of(NAMES.split("\\s+"))
            .filter(entry -> entry.startsWith(prefix))
            .map(entry -> entry.substring(prefix.length()))
            .findAny()
            .orElse("number " + number);
    return UNSPECIFIED.contains(number)
        ? Optional.empty()
        : FileText.declared(name, input, settings);
  }
}
