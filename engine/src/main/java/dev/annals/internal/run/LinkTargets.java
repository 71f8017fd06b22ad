package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.classes.LinkComparison;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The registers that new links may point to, read before the edit takes the database. */
final class LinkTargets {
  private final StoreLayout layout;
  private final Map<String, StoredDictionary> registers = new TreeMap<>();

  LinkTargets(StoreLayout layout) {
    this.layout = layout;
    if (Files.exists(layout.database())) {
      try (DuckDbSession session = DuckDbOpener.forReading(layout.database())) {
        DictionaryReader reader = new DictionaryReader(session, layout);
        reader.registers().forEach(name -> registers.put(name, reader.read(name)));
      } catch (AnnalsException e) {
        throw Phrases.about(layout.database(), e);
      }
    }
  }

  /**
   * Returns the choices with each new link's target spelled as its register spells it.
   *
   * @throws AnnalsException if there is no such target, or its values cannot equal the variable's
   */
  Choices resolve(RegisterDictionary current, Choices edited) {
    Set<String> known =
        current.choices().all(VariableLink.class).stream()
            .map(link -> link.uniname() + " " + link.target())
            .collect(toSet());
    return edited.with(
        VariableLink.class,
        edited.all(VariableLink.class).stream()
            .map(
                link ->
                    known.contains(link.uniname() + " " + link.target())
                        ? link
                        : resolve(current, edited, link))
            .distinct()
            .toList());
  }

  /** Returns the link to a target such as {@code bef.PNR}. A register's name may hold dots too. */
  VariableLink parse(String uniname, String target) {
    String register =
        registers.keySet().stream()
            .filter(name -> fold(target).startsWith(fold(name) + "."))
            .max(comparing(String::length))
            .orElse(target.replaceFirst("(?s)[.].*", ""));
    if (register.isEmpty() || target.length() < register.length() + 2) {
      throw new IllegalArgumentException(
          "a link's target is a register and a variable, such as bef.PNR, not " + target);
    }
    return new VariableLink(uniname, register, target.substring(register.length() + 1));
  }

  private VariableLink resolve(RegisterDictionary current, Choices edited, VariableLink link) {
    String register = layout.registerNamed(link.toRegister());
    boolean isOwn = register.equals(current.register());
    if (isOwn
        && current.variable(link.toUniname()).isEmpty()
        && edited.variables().stream().anyMatch(v -> v.uniname().equals(link.toUniname()))) {
      return link;
    }
    List<Variable> variables = (isOwn ? current : described(register)).shown();
    Variable target =
        Phrases.named(
            link.toUniname(), variables, Variable::uniname, register + " has no variable");
    VariableLink resolved = new VariableLink(link.uniname(), register, target.uniname());
    Uniclass own = current.variable(link.uniname()).orElse(target).uniclass();
    if (LinkComparison.of(own, target.uniclass()).isEmpty()) {
      throw new NoticeException(
          failure(
              "link-classes-differ",
              link.uniname() + " is " + own.text() + " and " + resolved.target(),
              " is " + target.uniclass().text() + ", so no value could match.",
              " Give them one class with dictionary set"));
    }
    return resolved;
  }

  private RegisterDictionary described(String register) {
    StoredDictionary stored = registers.getOrDefault(register, StoredDictionary.NOTHING);
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      return RegisterDictionary.of(
          register,
          stored.partsOf(register, PartInventory.published(layout, register)),
          stored.choices(),
          new ScanningProbe(session, stored.measurements()));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }
}
