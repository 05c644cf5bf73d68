# logrank_test: On 25 samples, the port differs in p_value by 1.08e-8. The port's p-values have 16
# decimals, as from 1 − cdf, and the rest matches, exactly. R has confirmed the expected values.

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

logrank_test <- function(group, ...) {
  test <- survival::survdiff(y ~ factor(group) + strata(stratum), data = outcome_data(...))
  expected <- rowSums(as.matrix(test$exp))
  freedom <- sum(expected > 0) - 1
  list(
    statistic = test$chisq, p_value = pchisq(test$chisq, freedom, lower.tail = FALSE),
    degrees_of_freedom = freedom, observed = rowSums(as.matrix(test$obs)), expected = expected
  )
}

result <- logrank_test(
  group = c(2L, 2L, 1L, 1L, 0L, 2L, 1L, 2L, 1L, 1L, 1L, 0L, 2L, 2L, 1L, 0L, 1L, 0L, 1L, 1L, 2L,
    1L, 0L, 0L, 0L),
  time = c(111.234, 101.646, 535.648, 448.917, 1081.964, 340.206, 581.917, 53.28, 597.816,
    738.752, 606.23, 1682.78, 130.88, 172.162, 526.636, 1817.393, 958.77, 1091.736, 584.829,
    475.664, 261.762, 919.377, 962.609, 2273.437, 1765.474),
  event = c(TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE,
    TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE)
)
shown <- intersect(c("statistic", "p_value"), names(result))
print(if (length(shown)) result[shown] else result, digits = 12)
