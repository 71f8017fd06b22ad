package dev.annals.internal.use.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.ReportOptions;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.StoreLayout;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.output.WriterOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The whole report, as its template takes it. */
public record ReportPage(
    String title, DisclosureRules disclosure, List<RegisterSection> registers) {
  private static final String TEMPLATES = ReportPage.class.getPackageName() + ".templates";

  /**
   * Writes the report of a store.
   *
   * @param store as the user names it
   * @param registers the dictionary of each, made when it is asked for
   */
  public static void write(
      Path store,
      Collection<Supplier<RegisterDictionary>> registers,
      DuckDbSession session,
      Path file,
      ReportOptions options) {
    if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
      throw new AnnalsException(file + ": a report is a web page, so its name must end in .html");
    }
    OutputFile output = new OutputFile(file, options.overwrite());
    DisclosureRules disclosure = DisclosureRules.of(options, store);
    StoreLayout layout = StoreLayout.at(store);
    List<RegisterSection> sections =
        registers.stream()
            .map(
                register ->
                    RegisterSection.of(
                        RegisterFindings.of(register.get(), layout, session, disclosure)))
            .toList();
    Path name = layout.root().getFileName();
    output.write(
        new ReportPage(
                options.values() && name != null ? name.toString() : "Report without values",
                disclosure,
                sections)
            ::render);
  }

  /** Such as "2 of 3 registers and 31 of 83 variables need attention:". */
  public String verdict() {
    long needy = registers.stream().filter(RegisterSection::needsAttention).count();
    if (needy == 0) {
      return "No register and no variable needs attention.";
    }
    return "%s of %s and %s of %s need attention:"
        .formatted(
            Phrases.number(needy),
            Phrases.count(registers.size(), "register"),
            Phrases.number(registers.stream().mapToLong(one -> one.attention().variables()).sum()),
            Phrases.count(
                registers.stream().mapToLong(one -> one.variables().size()).sum(), "variable"));
  }

  public String style() {
    return resource("report.css");
  }

  public String script() {
    return resource("report.js");
  }

  /** Lets the browser run the page's own script, and neither run nor fetch anything else. */
  public String policy() {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(script().getBytes(UTF_8));
      return "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-"
          + Base64.getEncoder().encodeToString(digest)
          + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private void render(Path file) throws IOException {
    try (Writer writer =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
      TemplateEngine.createPrecompiled(
              null, ContentType.Html, ReportPage.class.getClassLoader(), TEMPLATES)
          .render("page.jte", this, new WriterOutput(writer));
    } catch (TemplateException e) {
      if (e.getCause() instanceof UncheckedIOException writing) {
        throw requireNonNull(writing.getCause());
      }
      throw e;
    }
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
