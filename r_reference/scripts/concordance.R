source("outcome.R")

concordance_index <- function(risk, ...) {
  data <- outcome_data(...)
  fit <- survival::concordance(y ~ risk + strata(stratum),
    data = data, weights = weight, reverse = TRUE
  )
  list(concordance = fit$concordance)
}
