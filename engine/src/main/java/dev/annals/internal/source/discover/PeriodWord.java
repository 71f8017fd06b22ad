package dev.annals.internal.source.discover;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A month, quarter or half-year that a name gives apart from its year, as in {@code Enero} or
 * {@code 1_Trim}.
 *
 * @param perYear 12, 4 or 2
 * @param isPlain false where it could as well number tables, as {@code T1} or {@code 01} could
 */
record PeriodWord(int number, int perYear, NameSpan span, boolean isPlain) {
  /** Without accents. The first three letters of each also name the month. */
  private static final List<String> ABBREVIATED_MONTHS =
      List.of(
          "january february march april may june july august september october november december",
          "enero febrero marzo abril mayo junio julio agosto septiembre|setiembre octubre"
              + " noviembre diciembre",
          "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro"
              + " dezembro",
          "januar|januari|janner februar|februari marts|marz|maerz|mars|maart|mrt|mrz april"
              + " maj|mai|mei juni juli augusti|augustus sept oktober november dezember|desember",
          "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre"
              + " dicembre");

  private static final List<String> OTHER_MONTHS =
      List.of(
          "janvier|janv fevrier|fevr mars avril|avr mai juin juillet|juil aout septembre octobre"
              + " novembre decembre",
          "tammikuu helmikuu maaliskuu huhtikuu toukokuu kesakuu heinakuu elokuu syyskuu lokakuu"
              + " marraskuu joulukuu",
          "styczen luty marzec kwiecien maj czerwiec lipiec sierpien wrzesien pazdziernik listopad"
              + " grudzien",
          "ocak subat mart nisan may\u0131s|mayis haziran temmuz agustos eylul ekim"
              + " kas\u0131m|kasim aral\u0131k|aralik",
          "januari februari maret april mei juni juli agustus september oktober november desember");

  private static final Map<String, Integer> MONTHS = months();

  /** A word, which also ends where lower case turns to upper. */
  private static final Pattern WORD =
      Pattern.compile("[\\p{Lu}\\p{M}]+(?![\\p{Ll}\\p{M}])|\\p{L}[\\p{Ll}\\p{M}]*");

  private static final String ORDINAL = "(?:st|nd|rd|th|er|do|ro|to|e|o|\u00ba|\u00b0)?";
  private static final String QUARTER = "(?:quarter|quartal|qtr|kvartal|kwartaal|trimestre|trim)";
  private static final String HALF = "(?:semester|semestre|sem|halbjahr)";

  private record Spelling(Pattern pattern, int perYear, boolean isPlain) {
    Spelling(String regex, int perYear, boolean isPlain) {
      this(Pattern.compile("(?i)" + regex), perYear, isPlain);
    }
  }

  private static final List<Spelling> NUMBERED =
      List.of(
          new Spelling("(?<!\\d)0?([1-4])" + ORDINAL + "[-_. ]*" + QUARTER + "(?!\\p{L})", 4, true),
          new Spelling("(?:" + QUARTER + "[-_. ]*0?|(?<!\\p{L})q)([1-4])(?!\\d)", 4, true),
          new Spelling("(?<!\\d)([12])" + ORDINAL + "[-_. ]*" + HALF + "(?!\\p{L})", 2, true),
          new Spelling(HALF + "[-_. ]*([12])(?!\\d)", 2, true),
          new Spelling("(?<!\\p{L})[tk]([1-4])(?!\\d)", 4, false),
          new Spelling("[tq]([1-4])(?=(?:(?:19|20)\\d\\d|\\d\\d)(?!\\d))", 4, false),
          new Spelling("(?<!\\d)([1-4])[tq](?!\\p{L})", 4, false),
          new Spelling("(?<!\\p{L})[sh]([12])(?!\\d)", 2, false),
          new Spelling("(?<!\\d)(0[1-9]|1[0-2])(?=[-_. ]?(?:19|20)\\d\\d(?!\\d))", 12, false),
          new Spelling("^(0?[1-9]|1[0-2])$", 12, false));

  static Optional<PeriodWord> in(String name) {
    for (MatchResult word : WORD.matcher(name).results().toList()) {
      Integer month = MONTHS.get(folded(word.group()));
      if (month != null) {
        // The month's own number may stand before it, as in 01_Enero.
        String before = name.substring(0, word.start());
        int start = before.replaceFirst("(?<![\\p{L}\\d])0?" + month + "[-_. ]*$", "").length();
        return Optional.of(new PeriodWord(month, 12, new NameSpan(start, word.end()), true));
      }
    }
    return NUMBERED.stream()
        .flatMap(
            spelling ->
                spelling
                    .pattern()
                    .matcher(name)
                    .results()
                    .map(
                        found ->
                            new PeriodWord(
                                Integer.parseInt(found.group(1)),
                                spelling.perYear(),
                                new NameSpan(found.start(), found.end()),
                                spelling.isPlain())))
        .findFirst();
  }

  /** In lower case, and without accents. */
  static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .toLowerCase(Locale.ROOT);
  }

  /** Such as {@code 202501}, {@code 2025Q1} or {@code 2025H1}. */
  String period(int year) {
    return year + (perYear == 4 ? "Q" : perYear == 2 ? "H" : number < 10 ? "0" : "") + number;
  }

  private static Map<String, Integer> months() {
    Map<String, Integer> months = new HashMap<>();
    for (List<String> languages : List.of(ABBREVIATED_MONTHS, OTHER_MONTHS)) {
      for (String language : languages) {
        String[] names = language.split(" ", -1);
        for (int i = 0; i < names.length; i++) {
          for (String name : names[i].split("\\|", -1)) {
            months.put(name, i + 1);
            if (ABBREVIATED_MONTHS.contains(language)) {
              months.put(name.substring(0, 3), i + 1);
            }
          }
        }
      }
    }
    return Map.copyOf(months);
  }
}
