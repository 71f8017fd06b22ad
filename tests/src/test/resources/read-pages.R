# Run by PagePeersTest. Reads the same table as Annals' pages and as DuckDB wrote it, and prints what it compared.
options(arrow.skip_nul = TRUE, warn = -1)
expected <- as.data.frame(arrow::read_parquet("by-sql.parquet"))
found <- as.data.frame(arrow::read_parquet("paged.parquet"))
stopifnot(identical(found, expected))
cat("arrow ", nrow(found), " ", ncol(found), "\n", sep = "")
