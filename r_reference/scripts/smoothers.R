loess <- function(x, y, span) {
  list(fitted = stats::loess(y ~ x, span = span, degree = 1, family = "symmetric")$fitted)
}

running_median <- function(y, width) list(median = stats::runmed(y, width, endrule = "median"))
