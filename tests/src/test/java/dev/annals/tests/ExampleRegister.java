package dev.annals.tests;

import dev.annals.testing.SasWriter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Makes {@code examples/raw}: a made-up population register. Its one argument is the folder. */
public final class ExampleRegister {
  private static final List<Integer> MUNICIPALITIES = List.of(5, 7, 42, 101, 147);
  private static final int SAS_WLATIN1 = 62;

  private record Person(
      String id, int sex, LocalDate born, int municipality, String town, Object income) {}

  private ExampleRegister() {}

  public static void main(String[] arguments) throws IOException {
    write(Path.of(arguments[0]));
  }

  static void write(Path folder) throws IOException {
    sas(people(2018, 40), SasWriter.Packing.NONE).write(folder.resolve("bef2018.sas7bdat"));
    sas(people(2019, 42), SasWriter.Packing.RLE).write(folder.resolve("bef2019.sas7bdat"));
    csv(people(2020, 45), folder.resolve("bef2020.csv"));
    csv(people(2021, 44), folder.resolve("bef2021.csv"));
    csv(people(2021, 48), folder.resolve("December_2022/bef2021.csv"));
  }

  private static List<Person> people(int year, int count) {
    List<String> towns = List.of("Østby", "Nørrevig", "Åmark", "Vestholm", "Sydhavn");
    Random lasting = new Random(1);
    Random yearly = new Random(year);
    List<Person> people = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      int place = lasting.nextInt(towns.size());
      Object income =
          yearly.nextInt(12) == 0
              ? (Object) 'U'
              : (Object) (150_000 + yearly.nextInt(1_000_000) / 2.0);
      people.add(
          new Person(
              String.format(Locale.ROOT, "%08d", i * 7919),
              1 + lasting.nextInt(2),
              LocalDate.ofEpochDay(lasting.nextInt(20_000) - 9000),
              MUNICIPALITIES.get(place),
              towns.get(place),
              income));
    }
    return people;
  }

  /** In SAS the municipality is text with leading zeros, and the income is INDKOMST. */
  private static SasWriter sas(List<Person> people, SasWriter.Packing packing) {
    SasWriter writer =
        new SasWriter()
            .layout(32, ByteOrder.LITTLE_ENDIAN, packing)
            .encoding(SAS_WLATIN1, Charset.forName("windows-1252"));
    writer
        .number("KOEN")
        .labelled("Sex (1 male, 2 female)")
        .number("FOED_DAG", "DATE")
        .labelled("Date of birth")
        .number("INDKOMST")
        .labelled("Yearly income");
    writer
        .text("PNR", 8)
        .labelled("Person number")
        .text("KOM", 3)
        .labelled("Municipality code")
        .text("BYNAVN", 21)
        .labelled("Town");
    people.forEach(
        p ->
            writer.row(
                p.sex(),
                p.born(),
                p.income(),
                p.id(),
                String.format(Locale.ROOT, "%03d", p.municipality()),
                p.town()));
    return writer;
  }

  /** In CSV the names are in lower case, the municipality is a number, and the income is indk. */
  private static void csv(List<Person> people, Path file) throws IOException {
    StringBuilder text = new StringBuilder("pnr,koen,foed_dag,kom,bynavn,indk\n");
    people.forEach(
        p ->
            text.append(
                    String.format(
                        Locale.ROOT,
                        "%s,%d,%s,%d,%s,%s",
                        p.id(),
                        p.sex(),
                        p.born(),
                        p.municipality(),
                        p.town(),
                        p.income() instanceof Double ? p.income() : "NA"))
                .append('\n'));
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
