package dev.annals.internal.source.read.sas;

/** A way in which SAS compresses each row. */
@FunctionalInterface
interface SasCompression {
  /** Returns whether the input was valid and filled the output exactly. */
  boolean expand(byte[] in, int from, int end, byte[] out, int to, int outEnd);
}
