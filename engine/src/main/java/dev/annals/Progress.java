package dev.annals;

/** Hears how far a conversion has come. It is called from several threads, one at a time. */
@FunctionalInterface
public interface Progress {
  void update(long bytesDone, long bytesInAll);
}
