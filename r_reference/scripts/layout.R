source("files.R")

LAYOUT <- "survparitycdf"

# affy looks for a chip's layout in the global environment, before it tries to install one.
# Probe sets are named by number, so that no locale reorders them.
with_layout <- function(pm, mm, set_sizes, columns, use) {
  index <- function(cells) ifelse(cells[, 1] < 0, NA, cells[, 2] * columns + cells[, 1] + 1)
  cells <- cbind(pm = index(pm), mm = index(mm))
  rows <- split(seq_len(nrow(cells)), rep(seq_along(set_sizes), set_sizes))
  sets <- lapply(rows, function(probes) cells[probes, , drop = FALSE])
  names(sets) <- sprintf("%08d", seq_along(sets))
  assign(LAYOUT, list2env(sets), globalenv())
  on.exit(rm(list = LAYOUT, envir = globalenv()))
  use(cells)
}

# `process` gets the AffyBatch and the probes' indices, and returns an ExpressionSet.
express <- function(words, sizes, pm, mm, set_sizes, process) {
  with_files(words, sizes, function(paths) {
    header <- affyio::read.celfile.header(paths[1])
    sides <- header[[2]]
    chip <- list(chip = as_codes(header[[1]]), shape = rev(sides))
    if (any(t(rbind(pm, mm)) >= sides)) {
      return(chip)
    }
    values <- with_layout(pm, mm, set_sizes, sides[[1]], function(cells) {
      # Not justRMA, whose reader can hang on a file that this one refuses.
      process(affy::ReadAffy(filenames = paths, cdfname = LAYOUT), cells)
    })
    c(chip, list(expression = Biobase::exprs(values)))
  })
}
