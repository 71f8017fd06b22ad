package dev.annals.benchmark;

import dev.annals.Annals;
import dev.annals.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times the profile of a register beside DuckDB's SUMMARIZE of the same view. */
final class ProfileBenchmark {
  private static final int ROUNDS = 5;

  private ProfileBenchmark() {}

  static void run(Path source, Path out) {
    Path store = out.resolve("profiled");
    String register = Annals.build(List.of(source), store).registers().get(0).name();
    double[] profile = new double[ROUNDS];
    double[] summarize = new double[ROUNDS];
    try (Store opened = Annals.openStore(store)) {
      for (int round = 0; round < ROUNDS; round++) {
        profile[round] = seconds(() -> opened.profile(register));
        summarize[round] = seconds(() -> summarize(opened, register));
      }
    }
    Arrays.sort(profile);
    Arrays.sort(summarize);
    System.out.printf(
        Locale.ROOT,
        "%n| Profile, s | SUMMARIZE, s | Profile against SUMMARIZE |%n|--:|--:|--:|%n| %.1f | %.1f"
            + " | %.2f |%n",
        profile[ROUNDS / 2],
        summarize[ROUNDS / 2],
        profile[ROUNDS / 2] / summarize[ROUNDS / 2]);
  }

  private static void summarize(Store store, String register) {
    try (Connection connection = store.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("summarize select * exclude (year, source_file) from \"" + register + "\"");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
