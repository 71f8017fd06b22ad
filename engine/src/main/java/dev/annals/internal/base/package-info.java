/**
 * What every stage needs: DuckDB connections, files, Parquet footers and messages. It knows nothing
 * of sources or stores.
 */
@NullMarked
package dev.annals.internal.base;

import org.jspecify.annotations.NullMarked;
