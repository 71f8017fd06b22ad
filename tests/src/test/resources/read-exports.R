# Run by ExportRoundTripTest. Compares each exported file with its source, and prints its labels.
source <- arrow::read_parquet("raw/t2020.parquet")
files <- list(
  sav = haven::read_sav("out/sav2020.sav"),
  xpt = haven::read_xpt("out/xpt2020.xpt"),
  feather = arrow::read_feather("out/feather2020.feather")
)

# A column's kind and its bare values. Times are in milliseconds, since R keeps them as doubles.
plain <- function(column) {
  kind <- intersect(class(column), c("Date", "POSIXct", "hms"))
  if (is.character(column)) {
    text <- as.vector(unclass(column))
    return(replace(text, text %in% "", NA))
  }
  numbers <- as.vector(as.double(haven::zap_labels(column)))
  list(kind, if (any(kind != "Date")) round(numbers * 1000) else numbers)
}

for (format in names(files)) {
  data <- files[[format]]
  stopifnot(identical(names(data), names(source)))
  for (name in names(data)) {
    column <- data[[name]]
    if (!identical(plain(column), plain(source[[name]]))) stop(format, " differs in ", name)
    labels <- attr(column, "labels", exact = TRUE)
    stopifnot(is.null(labels) || length(haven::as_factor(column)) == nrow(data) && haven::is.labelled(column))
    writeLines(paste(format, name, attr(column, "label", exact = TRUE), sep = "|", recycle0 = TRUE))
    writeLines(paste(format, name, labels, names(labels), sep = "|", recycle0 = TRUE))
  }
  writeLines(paste0(format, "|equal values"))
}
