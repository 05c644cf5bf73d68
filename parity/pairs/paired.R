# The declared outputs, one name a line, of what the user's function returns.
paired <- function(..., .outputs) {
  if (!is.function(.own)) stop("the last value of the R code must be a function")
  wanted <- strsplit(.outputs, "\n", fixed = TRUE)[[1]]
  result <- .own(...)
  is_bare <- (!is.list(result) || is.data.frame(result)) && !wanted[[1]] %in% names(result)
  if (length(wanted) == 1 && is_bare) result <- stats::setNames(list(result), wanted)
  sapply(wanted, simplify = FALSE, function(name) {
    if (!name %in% names(result)) {
      stop("the result has no '", name, "'. It has: ", toString(names(result)))
    }
    value <- result[[name]]
    if (is.data.frame(value) || isS4(value)) value <- as.matrix(value)
    if (!is.numeric(value) && !is.logical(value)) stop("'", name, "' does not hold numbers")
    value
  })
}
