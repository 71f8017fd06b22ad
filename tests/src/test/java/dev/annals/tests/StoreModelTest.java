package dev.annals.tests;

import static dev.annals.tests.CommandWorkspace.succeeded;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.testing.SweepSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * Runs random commands, some of them cut short, against a simple model of the rows. {@code
 * -Drounds=1000 -Dseed=2} runs more and other ones.
 */
class StoreModelTest extends CommandWorkspace {
  /** One year in the model. Its deliveries are by folder, in the order in which they came. */
  private static final class ModelPart {
    final Map<String, List<Double>> deliveries = new LinkedHashMap<>();
    String policy = "across-files";

    List<Double> rows() {
      List<Double> rows = new ArrayList<>();
      for (List<Double> delivery : deliveries.values()) {
        List<Double> added = new ArrayList<>(delivery);
        switch (policy) {
          case "latest" -> rows.clear();
          case "across-files" -> rows.forEach(added::remove);
          default -> {}
        }
        rows.addAll(added);
      }
      return policy.equals("all") ? rows.stream().distinct().toList() : rows;
    }
  }

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Map<Integer, ModelPart> model = new TreeMap<>();
  private String variable = "N";
  private long clock;
  private boolean cumulative;

  @Test
  void theStoreHoldsWhatTheModelDoes() throws IOException {
    succeeded(annals(deliver(2000)));
    for (int round = 0; round < Integer.getInteger("rounds", SweepSize.of(10, 20)); round++) {
      List<String> before = expected();
      String formerVariable = variable;
      Object[] command = randomCommand();
      String description = "round " + round + ": " + Arrays.toString(command);
      Ran ran;
      try (StepFault fault = new StepFault(store(), random.nextInt(20))) {
        ran = annals(command);
        description += " after " + fault.steps;
      }
      if (ran.status() != 0) {
        assertThat(ran.err()).as(description).contains("the disk failed");
        if (random.nextBoolean()) {
          Ran read = annals("query", store(), select(formerVariable), "--format", "csv");
          assertThat(read.out().lines().skip(1).toList())
              .as(description + read.err())
              .isIn(before, expected());
        }
        succeeded(annals(command));
      }
      assertThat(query(select(variable))).as(description).isEqualTo(expected());
    }
    succeeded(annals("verify", store()));
  }

  private static String select(String variable) {
    return "select year || ' ' || " + variable + "::double from t";
  }

  private List<String> expected() {
    List<String> rows = new ArrayList<>();
    if (cumulative) {
      int year = Collections.max(model.keySet());
      ModelPart newest = new ModelPart();
      newest.policy = model.get(year).policy;
      model
          .get(year)
          .deliveries
          .values()
          .forEach(delivery -> newest.deliveries.put("last", delivery));
      return newest.rows().stream().map(value -> year + " " + value).toList();
    }
    model.forEach((year, part) -> part.rows().forEach(value -> rows.add(year + " " + value)));
    return rows;
  }

  /** Changes the model, and returns the command that should do the same to the store. */
  private Object[] randomCommand() throws IOException {
    int year = any(model.keySet());
    int kind = random.nextInt(10);
    if (kind == 0) {
      String former = variable;
      variable += "X";
      return new Object[] {"dictionary", "set", store(), "t", former, "--rename", variable};
    } else if (kind == 9) {
      cumulative = !cumulative;
      return new Object[] {
        "build", "-o", store(), cumulative ? "--cumulative" : "--no-cumulative", "t"
      };
    } else if (kind <= 2) {
      String policy = any(List.of("across-files", "all", "latest", "keep"));
      model.values().forEach(part -> part.policy = policy);
      return new Object[] {"build", "-o", store(), "--duplicates", policy};
    } else if (kind == 3 && model.size() > 1) {
      model.remove(year);
      return new Object[] {"remove", store(), "t", "--years", year};
    } else if (kind <= 5 && model.get(year).deliveries.size() > 1) {
      String source = any(model.get(year).deliveries.keySet());
      model.get(year).deliveries.remove(source);
      return new Object[] {"remove", store(), "t", "--source", raw().resolve(source)};
    }
    return deliver(2000 + random.nextInt(3));
  }

  /** A new delivery, or a correction of an earlier one, now and then of another type. */
  private Object[] deliver(int year) throws IOException {
    String source = any(List.of("a", "b", "c")) + "/t" + year + ".csv";
    double fraction = random.nextInt(4) == 0 ? 0.5 : 0;
    List<Double> rows =
        random.ints(1 + random.nextInt(4), 1, 4).mapToObj(n -> n + fraction).toList();
    Path file =
        text(
            source,
            "n",
            rows.stream().map(n -> n.toString().replace(".0", "")).collect(joining("\n")));
    Files.setLastModifiedTime(file, FileTime.from(++clock, TimeUnit.DAYS));
    ModelPart part = model.computeIfAbsent(year, y -> new ModelPart());
    part.deliveries.put(source, rows);
    return new Object[] {"build", file, "-o", store(), "--duplicates", part.policy};
  }

  private <T> T any(Collection<T> items) {
    return List.copyOf(items).get(random.nextInt(items.size()));
  }
}
