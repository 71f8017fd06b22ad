package dev.annals.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HeapWatcherTest {
  @Test
  void oldGarbageIsGoneOnceACollectionCountsThoughZstdHoldsAnArray() throws Exception {
    byte[] noise = new byte[4 << 20];
    new Random(1).nextBytes(noise);
    assertThat(Zstd.compress(new byte[1])).isNotEmpty();
    List<Object> held = new ArrayList<>(List.of(new Object()));
    WeakReference<Object> garbage = new WeakReference<>(held.get(0));
    collect();
    held.clear();

    CompletableFuture<byte[]> slow = CompletableFuture.supplyAsync(() -> Zstd.compress(noise, 19));
    Thread.sleep(100);
    collect();

    assertThat(garbage.get()).isNull();
    assertThat(slow.get()).isNotEmpty();
  }

  private static void collect() throws InterruptedException {
    while (!HeapWatcher.collect()) {
      Thread.sleep(10);
    }
  }
}
