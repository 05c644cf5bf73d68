# survival merges times whose gap is tiny, either outright or against their mean. Once that
# mean is 1 or more only the second rule matters, so the unit does not. A power of two is exact.
time_scale <- function(times) {
  typical <- mean(unique(times))
  if (typical > 0 && typical < 1) 2^ceiling(-log2(typical)) else 1
}

# The variables of a model formula. One stratum, unit weights and no offset change nothing.
outcome_data <- function(time, event, weights = NULL, offset = NULL, strata = NULL, start = NULL) {
  scale <- time_scale(c(start, time))
  y <- if (is.null(start)) {
    survival::Surv(time * scale, event)
  } else {
    survival::Surv(start * scale, time * scale, event)
  }
  or_all <- function(given, default) if (is.null(given)) rep(default, length(time)) else given
  list(y = y, weight = or_all(weights, 1), shift = or_all(offset, 0), stratum = or_all(strata, 0L))
}

# Formulas know strata only by its bare name.
strata <- survival::strata
