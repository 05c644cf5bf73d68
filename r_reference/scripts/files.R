# Files cross the bridge as their bytes, four to an integer, so that an answer is tied to their
# content and not to their place. Each starts on a new integer.
with_files <- function(words, sizes, use) {
  folder <- tempdir(check = TRUE)
  on.exit(unlink(folder, recursive = TRUE))
  paths <- file.path(folder, paste0("file_", seq_along(sizes)))
  lengths <- ceiling(sizes / 4)
  starts <- cumsum(lengths) - lengths
  for (i in seq_along(paths)) {
    bytes <- writeBin(words[seq.int(starts[i] + 1, length.out = lengths[i])], raw())
    length(bytes) <- sizes[i]
    writeBin(bytes, paths[i])
  }
  use(paths)
}

as_codes <- function(lines) as.integer(charToRaw(paste(lines, collapse = "\n")))
