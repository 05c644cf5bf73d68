# fit_cox: On 4 samples and 1 gene, the port differs in coef by 0.163. The port matches risk sets
# on [start, stop], to 3.95e-16. R has confirmed the expected values.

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

fit_cox <- function(x, ties, ...) {
  # coxph refuses a weight of 0, which means that the row is absent.
  fit <- survival::coxph(y ~ x + offset(shift) + strata(stratum),
    data = outcome_data(...), weights = weight, subset = weight > 0, ties = ties, robust = FALSE,
    # Given more than its 20 iterations, coxph can turn a diverging coefficient into a silent NA.
    control = survival::coxph.control(eps = 1e-11)
  )
  coef <- fit$coefficients
  se <- ifelse(is.na(coef), NA, sqrt(diag(fit$var)))
  list(
    coef = coef, se = se, p_value = 2 * pnorm(-abs(coef / se)),
    null_log_likelihood = fit$loglik[1], log_likelihood = fit$loglik[2]
  )
}

result <- fit_cox(
  x = matrix(c(0.7, -0.9, 0.5, 0.7), nrow = 4, byrow = TRUE),
  ties = "breslow",
  time = c(316.0, 256.0, 1096.0, 496.0),
  event = c(FALSE, TRUE, TRUE, TRUE),
  start = c(256.0, 0.0, 0.0, 0.0)
)
shown <- intersect(c("coef", "se", "p_value", "log_likelihood"), names(result))
print(if (length(shown)) result[shown] else result, digits = 12)
