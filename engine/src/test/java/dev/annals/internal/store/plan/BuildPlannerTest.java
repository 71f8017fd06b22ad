package dev.annals.internal.store.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.Notice;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans against one store, in which March's delivery of dod came before December's. */
class BuildPlannerTest {
  private static final BuildOptions DEFAULTS = BuildOptions.defaults();
  @TempDir static Path folder;
  private final SummaryBuilder summary = new SummaryBuilder();

  @BeforeAll
  static void convertInOrderOfDelivery() throws IOException {
    List<Path> sources =
        List.of(
            write("raw/March/dod.csv"), write("raw/December/dod.csv"), write("raw/bef2020.csv"));
    Annals.convertToParquet(sources, folder.resolve("store"));
    write("raw/April/dod.csv");
  }

  private static Path write(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), "id\n1\n");
  }

  private BuildPlanner planner(BuildOptions options) throws IOException {
    StoreLayout layout = StoreLayout.at(folder.resolve("store"));
    return new BuildPlanner(
        layout.root(), PartInventory.latest(layout), new MovedSources(layout), options, summary);
  }

  private List<String> plan(BuildOptions options) throws IOException {
    return planner(options)
        .plan(SourceFinder.find(List.of(folder.resolve("raw")), options, path -> false, summary))
        .stream()
        .flatMap(part -> part.sources().stream())
        .map(plan -> plan.source().path().getParent().getFileName() + " " + plan.status())
        .toList();
  }

  @Test
  void knownSourcesKeepTheirOrderOfDeliveryAndNewOnesFollow() throws IOException {
    assertThat(plan(DEFAULTS))
        .containsExactly("raw UNCHANGED", "March UNCHANGED", "December UNCHANGED", "April NEW");
    assertThat(summary.notices()).isEmpty();
  }

  @Test
  void aPlanInAnotherOrderThanTheStoresGetsAWarning() throws IOException {
    plan(DEFAULTS.withPlan(folder.resolve("plan.csv")));
    assertThat(summary.notices()).map(Notice::kind).containsExactly("plan-order-ignored");
  }

  @Test
  void aSourceThatIsSentElsewhereIsNewThereAndItsOldRowsAreNamed() throws IOException {
    assertThat(plan(DEFAULTS.withRegister("dod"))).contains("raw NEW");
    assertThat(summary.warnings()).singleElement().asString().contains("also stay in bef 2020");
  }

  @Test
  void aPolicyIsForEveryPartOfTheNamedRegisterEvenWithOneSource() throws IOException {
    assertThat(planner(DEFAULTS.withRegister("BEF")).planPolicy(Duplicates.LATEST))
        .map(part -> part.key().toString())
        .containsExactly("bef 2020");
    assertThat(planner(DEFAULTS).planPolicy(Duplicates.LATEST)).hasSize(2);
    assertThat(planner(DEFAULTS).planPolicy(Duplicates.ACROSS_FILES)).isEmpty();
    assertThatThrownBy(() -> planner(DEFAULTS.withRegister("dodd")).planPolicy(Duplicates.ALL))
        .hasMessageContaining("has no register dodd. Did you mean dod?");
  }
}
