source("outcome.R")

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
