# Writes the R files of this folder, with haven, arrow, bit64 and hms: Rscript make.R
library(haven)

latin1 <- iconv("Tromsø", "UTF-8", "latin1")
people <- tibble::tibble(
  id = 1:3,
  flag = c(TRUE, NA, FALSE),
  real = c(0.1, NaN, -Inf),
  town = c(latin1, "", NA),
  note = c("a \"b\"\n\\ 東", "NA", " x "),
  level = factor(c("high", NA, "lav ø"), levels = c("lav ø", "high", "unused")),
  day = as.Date(c("2020-02-29", NA, "1899-06-01")),
  at = as.POSIXct(c("2020-03-01 10:30:00.25", NA, "1969-12-31 23:59:59"), tz = "UTC"),
  clock = hms::as_hms(c("10:30:00", NA, "00:00:01")),
  stay = as.difftime(c(1, NA, 2.5), units = "days"),
  sex = labelled(c(1, 2, tagged_na("u")), c(Male = 1, Female = 2, Unknown = tagged_na("u")), "Sex"),
  pay = labelled_spss(c(10, 99, -1), c(Refused = 99), na_values = 99, na_range = c(-Inf, -1)),
  kind = labelled(c("a", "b", NA), c(Apple = "a"))
)
for (how in c("gzip", "bzip2", "xz", "zstd")) saveRDS(people, paste0(how, ".rds"), compress = how)
saveRDS(people, "plain.rds", compress = FALSE)
saveRDS(people, "version2.rds", version = 2)
writeBin(serialize(people, NULL, xdr = FALSE), "little-endian.rds")
saveRDS(people[names(people) != "sex"], "ascii.rds", ascii = TRUE)

# Sequences, strings not yet printed and a sorted vector are stored as recipes.
numbers <- c(100000, 123456, 0.1 + 0.2, 1 / 3, 1e-5, 1e15, -2.5, NA)
recipes <- data.frame(
  down = 8:1, large = 3e9:(3e9 + 7), sorted = sort(c(3, 1, 2, 8:4)),
  of_reals = as.character(numbers), of_integers = as.character(c(100000L, 1:6, NA)),
  codes = factor(101:108)
)
saveRDS(recipes, "recipes.rds", compress = FALSE)
writeLines(paste(recipes$of_reals, recipes$of_integers, sep = "|"), "recipes.txt")

odd <- data.frame(big = bit64::as.integer64(c("9007199254740993", NA)), row.names = c("Oslo", "Bergen"))
odd$items <- list(1:2, "a")
odd$grid <- matrix(1:4, 2)
odd$inner <- data.frame(a = c("x", "y"))
odd$reading <- strptime(c("2020-03-01 10:30:00", NA), "%F %T", tz = "Europe/Oslo")
odd$local <- as.POSIXct(c("2020-03-01 10:30:00", NA), tz = "Europe/Oslo")
odd$month <- structure(c(2020, 2020.5), class = "yearmon")
# A data.table is a data frame with a pointer to itself.
attr(odd, ".internal.selfref") <- methods::new("externalptr")
class(odd) <- c("data.table", "data.frame")
saveRDS(odd, "odd.rds")

code <- compiler::cmpfun(function(x, ...) { for (i in x) if (i > 1) stop("evaluated"); sum })
model <- lm(y ~ x, data.frame(x = 1:3, y = c(1, 3, 2)))
place <- new.env()
delayedAssign("lazy", stop("evaluated"), assign.env = place)
first <- data.frame(a = 1:2)
second <- data.frame(b = "x")
save(code, model, place, first, second, file = "workspace.RData", compress = FALSE)
saveRDS(model$coefficients, "vector.rds")

shared <- people[c("id", "level", "stay", "sex", "pay", "kind")]
attr(shared$id, "label") <- "Løbenummer"
arrow::write_parquet(shared, "r.parquet")
arrow::write_feather(shared, "r.feather")
# Arrow compresses attributes of more than 100 kB.
attr(shared$id, "labels") <- setNames(1:2, c(strrep("long ", 30000), "Two"))
arrow::write_parquet(shared["id"], "r-compressed.parquet")

# haven leaves the labels of a date or a time on its column.
coded <- tibble::tibble(
  day = structure(as.Date("2020-02-29"), labels = c(Never = -1e9, Start = 1)),
  at = structure(as.POSIXct("2020-03-01 10:30:00", tz = "UTC"), labels = c(Start = 1)),
  clock = structure(hms::hms(1), labels = c(Missing = -3600, Midnight = 0), na_values = 0),
  stay = structure(as.difftime(9, units = "days"), labels = c(Unknown = 9), na_values = 9)
)
saveRDS(coded, "coded-times.rds")
arrow::write_parquet(coded, "coded-times.parquet")
arrow::write_feather(coded, "coded-times.feather")

clock <- structure(hms::hms(c(10, -3600, NA, 90000)), labels = c(Missing = -3600))
arrow::write_parquet(tibble::tibble(clock), "beyond-a-day.parquet")
