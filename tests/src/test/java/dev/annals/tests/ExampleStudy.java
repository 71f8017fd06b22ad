package dev.annals.tests;

import dev.annals.testing.DtaBuilder;
import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Makes {@code examples/study}: two made-up deliveries. Its one argument is the folder. */
public final class ExampleStudy {
  private static final int PEOPLE = 120;
  private static final int STATA_14 = 118;
  private static final int UNKNOWN_EDUCATION = 9;
  private static final LocalDate DAY_ZERO = LocalDate.of(1960, 1, 1);
  private static final List<String> DIAGNOSES = List.of("E11", "I21", "I50", "J18", "S72");

  private ExampleStudy() {}

  public static void main(String[] arguments) throws IOException {
    write(Path.of(arguments[0]));
  }

  static void write(Path folder) throws IOException {
    for (int year = 2020; year <= 2022; year++) {
      Path delivery = Files.createDirectories(folder.resolve(year < 2022 ? "first" : "second"));
      Files.write(delivery.resolve("people" + year + ".dta"), people(year));
      hospital(year).write(delivery.resolve("hospital" + year + ".sas7bdat"));
      Files.writeString(delivery.resolve("drugs" + year + ".csv"), drugs(year));
    }
  }

  /** In 2020 the sex has another name, and an unknown education has a code. In 2022 more arrive. */
  private static byte[] people(int year) {
    DtaBuilder file =
        new DtaBuilder(STATA_14, ByteOrder.LITTLE_ENDIAN)
            .column("pnr", "str8", "%8s")
            .labelled("Person number", Map.of())
            .column(year == 2020 ? "koen" : "sex", "byte", "%8.0g")
            .labelled("Sex", Map.of(1, "Man", 2, "Woman"))
            .column("born", "long", "%td")
            .labelled("Date of birth", Map.of())
            .column("education", "byte", "%8.0g")
            .labelled("Highest education", Map.of(1, "Basic", 2, "Vocational", 3, "Higher"));
    Random lasting = new Random(1);
    int newcomers = year == 2022 ? 6 : 0;
    for (int person = 1; person <= PEOPLE + newcomers; person++) {
      Integer unknown = year == 2020 ? UNKNOWN_EDUCATION : null;
      Integer education = 1 + lasting.nextInt(3);
      file.row(
          id(person),
          1 + lasting.nextInt(2),
          lasting.nextInt(16_000) - 9000,
          person % 6 == 0 ? unknown : education);
    }
    return file.bytes();
  }

  private static SasWriter hospital(int year) {
    SasWriter file =
        new SasWriter()
            .text("PNR", 8)
            .labelled("Person number")
            .number("ADMITTED", "DATE")
            .labelled("Date of admission")
            .text("DIAGNOSIS", 3)
            .labelled("Main diagnosis (ICD-10)");
    Random random = new Random(year);
    for (int row = 0; row < 90; row++) {
      file.row(
          id(1 + random.nextInt(PEOPLE)),
          ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.ofYearDay(year, 1 + 4 * row)),
          DIAGNOSES.get(random.nextInt(DIAGNOSES.size())));
    }
    return file;
  }

  /** The person is a number here, without its leading zeros. */
  private static String drugs(int year) {
    List<String> codes = List.of("A10BA02", "C09AA05", "C10AA05");
    List<String> lines = new ArrayList<>(List.of("person,bought,atc"));
    Random random = new Random(-year);
    for (int row = 0; row < 120; row++) {
      lines.add(
          String.join(
              ",",
              id(1 + random.nextInt(PEOPLE)).replaceFirst("^0+", ""),
              LocalDate.ofYearDay(year, 1 + 3 * row).toString(),
              codes.get(random.nextInt(codes.size()))));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String id(int person) {
    return String.format(Locale.ROOT, "%08d", person * 7919);
  }
}
