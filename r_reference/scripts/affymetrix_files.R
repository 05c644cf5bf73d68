source("files.R")

read_cel <- function(words, sizes) {
  with_files(words, sizes, function(path) {
    header <- affyio::read.celfile.header(path)
    sides <- header[[2]]
    # This is the reader that affy uses.
    means <- affyio::read_abatch(path, FALSE, FALSE, FALSE, header[[1]], sides, FALSE)
    list(chip = as_codes(header[[1]]), intensity = matrix(means, sides[[1]], sides[[2]]))
  })
}

# affyio reads no gzipped CDF.
unpack <- function(path) {
  input <- gzfile(path, "rb")
  on.exit(close(input))
  output <- file(paste0(path, "_plain"), "wb")
  on.exit(close(output), add = TRUE)
  while (length(bytes <- readBin(input, raw(), 2^24))) writeBin(bytes, output)
  paste0(path, "_plain")
}

pair_up <- function(name, x, y, atom, probe, target) {
  perfect <- toupper(probe) == chartr("ACGT", "TGCA", toupper(target))
  by_atom <- order(atom)
  pm <- by_atom[perfect[by_atom]]
  mm <- by_atom[!perfect[by_atom]]
  if (length(mm) && length(mm) != length(pm)) stop(name, " is not an expression probe set")
  partners <- if (length(mm)) cbind(x[mm], y[mm]) else matrix(-1, length(pm), 2)
  cbind(x[pm], y[pm], partners)
}

read_cdf <- function(path) {
  cdf <- affyio::read.cdffile.list(basename(path), dirname(path))
  if (is.null(cdf$Chip)) {
    units <- lapply(cdf$Units, `[[`, "Block")
    blocks <- unlist(units, recursive = FALSE)
    names <- vapply(blocks, `[[`, "", "Name")
    names[rep(lengths(units) == 1, lengths(units))] <- cdf$UnitNames[lengths(units) == 1]
    columns <- c("x", "y", "atom.number", "pbase", "tbase")
    cells <- lapply(blocks, function(block) block$UnitInfo[columns])
    chip <- c(list(Name = ""), cdf$Header$Dimensions)
  } else {
    blocks <- unlist(lapply(cdf$Unit, `[[`, "Unit_Block"), recursive = FALSE)
    names <- vapply(blocks, `[[`, "", "Name")
    columns <- c("x", "y", "Atom", "pbase", "tbase")
    cells <- lapply(blocks, function(block) block$Unit_Block_Cells[columns])
    chip <- cdf$Chip
  }
  pairs <- Map(function(name, one) do.call(pair_up, c(name, unname(one))), names, cells)
  list(
    name = rep(names, vapply(pairs, nrow, 0L)), cells = do.call(rbind, pairs), sequence = "",
    chip = chip$Name, shape = c(chip$Rows, chip$Cols)
  )
}

read_probe_table <- function(path) {
  table <- utils::read.delim(path, quote = "", colClasses = "character", na.strings = NULL)
  x <- as.integer(table$Probe.X)
  y <- as.integer(table$Probe.Y)
  list(
    name = table$Probe.Set.Name, cells = cbind(x, y, x, y + 1), sequence = table$Probe.Sequence,
    chip = "", shape = integer()
  )
}

read_probes <- function(path) {
  path <- unpack(path)
  is_cdf <- affyio::check.cdf.type(path) %in% c("text", "xda")
  if (is_cdf) read_cdf(path) else read_probe_table(path)
}

# As R sorts in any locale but C.
collate <- function(names) {
  if (capabilities("ICU")) {
    icuSetCollate(locale = "root")
    on.exit(icuSetCollate(locale = "default"))
  }
  sort(unique(names))
}

read_chip_layout <- function(words, sizes) {
  read <- with_files(words, sizes, function(paths) lapply(paths, read_probes))
  probes <- read[[1]]
  sequence <- rep_len(probes$sequence, length(probes$name))
  if (length(read) > 1) {
    table <- read[[2]]
    place <- function(one) paste(one$cells[, 1], one$cells[, 2])
    shared <- table$name %in% probes$name
    sequence <- table$sequence[shared][match(place(probes), place(table)[shared])]
    sequence[is.na(sequence)] <- ""
  }
  sets <- collate(probes$name)
  set <- match(probes$name, sets)
  list(
    probe_sets = as_codes(sets), sizes = tabulate(set),
    cells = probes$cells[order(set), , drop = FALSE], sequences = as_codes(sequence[order(set)]),
    chip = as_codes(probes$chip), shape = probes$shape
  )
}
