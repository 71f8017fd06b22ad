# Reads stores through annals.R. Each "wait" lets ClientScriptsTest change them meanwhile.
arguments <- commandArgs(trailingOnly = TRUE)
source(file.path(arguments[1], "annals.R"))
input <- file("stdin", "r")

show <- function(...) {
  cat(paste(c(...), collapse = "|"), "\n", sep = "")
  flush(stdout())
}
wait <- function() {
  show("wait")
  invisible(readLines(input, 1))
}
rows <- function(table, ...) {
  paste(do.call(paste, c(dplyr::collect(dplyr::select(table, ...)), sep = ":")), collapse = " ")
}
labels <- function(column) {
  stopifnot(haven::is.labelled(column))
  codes <- attr(column, "labels")
  c(attr(column, "label"), paste0(codes, "=", names(codes), collapse = " "))
}

show(list_registers())
held <- read_register("T")
show(rows(held, ID, KIND, TOWN, TWICE))
show(rows(dplyr::arrange(dplyr::inner_join(held, read_register("u [å]'s"), by = "ID"), ID), ID, PAY))
show(labels(collect_labelled(dplyr::filter(read_register("t", lower = TRUE), id > 0))$sex))
show(labels(collect_labelled(read_register("women"))$SEX))
stopifnot(is.factor(collect_labelled(held)$KIND))
stopifnot(is.null(attributes(collect_labelled(dplyr::mutate(held, SEX = 3 - SEX))$SEX)))

wait()
show(rows(held, ID))
held <- read_register("t")
show(rows(held, ID, SORT))
show(rows(read_register("women"), ID))

wait()
show(tryCatch(rows(held, ID), error = function(e) {
  if (grepl("Call read_register again", conditionMessage(e))) "again" else conditionMessage(e)
}))
show(rows(read_register("t"), ID))
show(rows(read_register("t", store = arguments[2]), ID, KIND, TOWN))
