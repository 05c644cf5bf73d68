source("outcome.R")

logrank_test <- function(group, ...) {
  test <- survival::survdiff(y ~ factor(group) + strata(stratum), data = outcome_data(...))
  expected <- rowSums(as.matrix(test$exp))
  freedom <- sum(expected > 0) - 1
  list(
    statistic = test$chisq, p_value = pchisq(test$chisq, freedom, lower.tail = FALSE),
    degrees_of_freedom = freedom, observed = rowSums(as.matrix(test$obs)), expected = expected
  )
}
