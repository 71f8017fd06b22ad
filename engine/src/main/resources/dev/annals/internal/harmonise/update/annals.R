# Made by Annals, which keeps this file up to date. Delete this line to make it your own.
#
# Reads the registers of an Annals store. Needs only the packages duckdb and dbplyr.
#
#   source("path/to/store/annals.R")
#   list_registers()
#   bef <- read_register("bef")                  # a lazy table: no row is read yet
#   bef <- read_register("bef", lower = TRUE)    # with names in lower case
#   bef |> dplyr::filter(year >= 2020) |> collect_labelled()
#
# The functions take store = "another/store". The views are made in memory from the SQL under
# .annals/views, so no lock is held. Call read_register again to see a later build or edit.

.annals <- local({
  # The folder of this file, which source() and sys.source() hold in their frames.
  find_own_store <- function() {
    for (i in rev(seq_len(sys.nframe()))) {
      caller <- sys.function(i)
      frame <- sys.frame(i)
      file <- if (identical(caller, source)) frame$ofile else if (identical(caller, sys.source)) frame$file
      if (is.character(file)) {
        folder <- normalizePath(if (is.null(frame$owd)) dirname(file) else ".", winslash = "/")
        return(if (basename(folder) == ".annals") dirname(folder) else folder)
      }
    }
  }
  own_store <- find_own_store()

  # The open stores outlive this file's being sourced again, so that old and new tables still join.
  if (is.null(getOption("annals.stores"))) options(annals.stores = new.env())
  stores <- getOption("annals.stores")

  views <- function(root) file.path(root, ".annals", "views")

  root_of <- function(store) {
    if (is.null(store)) store <- own_store
    if (is.null(store)) stop("Name the store's folder with store =", call. = FALSE)
    root <- normalizePath(store, winslash = "/", mustWork = FALSE)
    if (!dir.exists(views(root))) {
      stop(root, " has no views. If it is a store, run annals build -o on it", call. = FALSE)
    }
    root
  }

  # R leaves a file's name unmarked in a locale such as C, where DuckDB needs to know it is UTF-8.
  as_utf8 <- function(text) {
    unmarked <- Encoding(text) == "unknown" & validUTF8(text)
    if (any(unmarked)) Encoding(text)[unmarked] <- "UTF-8"
    enc2utf8(text)
  }

  quoted <- function(text, mark) paste0(mark, gsub(mark, strrep(mark, 2), as_utf8(text), fixed = TRUE), mark)

  table_names <- function(root) sub("\\.sql$", "", list.files(views(root), "\\.sql$"))

  open_store <- function(root) {
    if (is.null(stores[[root]]) || !DBI::dbIsValid(stores[[root]]$con)) {
      # The data is confidential, so a large query spills inside the store or not at all.
      state <- file.path(root, ".annals")
      spill <- if (file.access(state, 2) == 0) tempfile("spill-", state) else ""
      con <- DBI::dbConnect(duckdb::duckdb(config = list(autoinstall_known_extensions = "false")))
      folder <- paste0(gsub("([*?[])", "[\\1]", root), "/")
      DBI::dbExecute(con, paste("set temp_directory =", quoted(spill, "'")))
      DBI::dbExecute(con, paste("create macro annals_file(file) as", quoted(folder, "'"), "|| file"))
      DBI::dbExecute(con, paste("create macro annals_store() as", quoted(root, "'")))
      stores[[root]] <- list2env(list(con = con, root = root, states = list()))
    }
    stores[[root]]
  }

  # Runs a table's SQL, after that of the tables it needs, unless nothing has changed.
  make_views <- function(store, name) {
    file <- file(file.path(views(store$root), paste0(name, ".sql")), "rb")
    bytes <- tryCatch(read_all(file), finally = close(file))
    sql <- rawToChar(bytes)
    needs <- strsplit(strsplit(sql, "\r?\n", useBytes = TRUE)[[1]][2], "/", useBytes = TRUE)[[1]][-1]
    state <- list(sql, lapply(as_utf8(needs), make_views, store = store))
    if (!identical(store$states[[name]], state)) {
      DBI::dbWithTransaction(store$con, DBI::dbExecute(store$con, as_utf8(sql)))
      store$states[[name]] <- state
    }
    state
  }

  # Reads to the end, since a build may replace the file after its size was asked.
  read_all <- function(file) {
    chunks <- list()
    while (length(chunk <- readBin(file, "raw", 2^20))) chunks <- c(chunks, list(chunk))
    unlist(chunks)
  }

  load_table <- function(store, name) {
    names <- table_names(store$root)
    found <- names[tolower(names) == tolower(name)]
    if (length(found) == 0) {
      stop(store$root, " has no register ", name, ". It has ", toString(names), call. = FALSE)
    }
    make_views(store, found[1])
    as_utf8(found[1])
  }

  labels_of <- function(con, name) DBI::dbGetQuery(con, paste0("from labels.", quoted(name, '"')))

  # The words of a lazy table's SQL, without the quotes around names and the tables before them.
  words_of <- function(table) {
    sql <- as.character(dbplyr::sql_render(table))
    pattern <- "(*UCP)\"([^\"]|\"\")*\"|'([^']|'')*'|\\w+|\\S"
    words <- regmatches(sql, gregexpr(pattern, sql, perl = TRUE))[[1]]
    dots <- which(words == ".")
    if (length(dots)) words <- words[-c(dots - 1, dots)]
    gsub('""', '"', sub('^"(.*)"$', "\\1", words), fixed = TRUE)
  }

  # The columns that a query computes, whose values the stored labels may no longer describe.
  computed_in <- function(words) {
    at <- which(words == "AS")
    passed_on <- tolower(words[at - 1]) == tolower(words[at + 1]) & words[at - 2] %in% c("SELECT", "DISTINCT", ",")
    tolower(words[at + 1][!passed_on])
  }

  # Returns the one thing that all the tables that have any say, or NULL where they differ.
  agreed <- function(answers) {
    answers <- unique(Filter(length, answers))
    if (length(answers) == 1) answers[[1]]
  }

  with_labels <- function(column, tables) {
    label <- agreed(lapply(tables, function(rows) rows$label[is.na(rows$value)]))
    codes <- agreed(lapply(tables, function(rows) stats::setNames(rows$value, rows$label)[!is.na(rows$value)]))
    if (length(codes) && is.factor(column)) column <- as.character(column)
    if (length(codes) && !is.object(column) && (is.numeric(column) || is.character(column))) {
      codes <- sort(stats::setNames(suppressWarnings(as.vector(codes, typeof(column))), names(codes)))
      codes <- codes[!duplicated(codes)]
      if (requireNamespace("haven", quietly = TRUE)) {
        column <- haven::labelled(column, codes)
      } else {
        attr(column, "labels") <- codes
      }
    }
    attr(column, "label") <- label
    column
  }

  environment()
})

# Returns the names of the registers and defined tables.
list_registers <- function(store = NULL) .annals$table_names(.annals$root_of(store))

# Returns a register or defined table as a lazy table. Those of one store can be joined.
read_register <- function(name, store = NULL, lower = FALSE) {
  loadNamespace("dbplyr")
  open <- .annals$open_store(.annals$root_of(store))
  table <- dplyr::tbl(open$con, .annals$load_table(open, name))
  if (lower) dplyr::rename_with(table, tolower) else table
}

# Collects a lazy table with haven's variable and value labels. A column that was computed or
# renamed gets none, nor one that joined registers label differently, unless `from` names one.
collect_labelled <- function(table, from = NULL) {
  con <- dbplyr::remote_con(table)
  open <- Find(function(store) identical(store$con, con), as.list(.annals$stores))
  if (is.null(open)) stop("The table does not come from read_register", call. = FALSE)
  words <- .annals$words_of(table)
  if (is.null(from)) {
    from <- intersect(words[which(words %in% c("FROM", "JOIN")) + 1], .annals$as_utf8(names(open$states)))
  }
  labels <- lapply(from, function(name) {
    rows <- .annals$labels_of(con, name)
    split(rows, tolower(rows$uniname))
  })
  rows <- dplyr::collect(table)
  for (name in names(rows)[!tolower(names(rows)) %in% .annals$computed_in(words)]) {
    rows[[name]] <- .annals$with_labels(rows[[name]], lapply(labels, `[[`, tolower(name)))
  }
  rows
}

# Returns the store's connection, in which each register that has been read is a view.
store_connection <- function(store = NULL) .annals$open_store(.annals$root_of(store))$con
