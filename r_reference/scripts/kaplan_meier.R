source("outcome.R")

kaplan_meier <- function(time, event, confidence) {
  fit <- survival::survfit(y ~ 1,
    data = outcome_data(time, event), conf.int = confidence, conf.type = "log"
  )
  scale <- time_scale(time)
  list(
    time = fit$time / scale, at_risk = fit$n.risk, events = fit$n.event, censored = fit$n.censor,
    survival = fit$surv, se = fit$surv * fit$std.err, lower = fit$lower, upper = fit$upper,
    median = summary(fit)$table[["median"]] / scale
  )
}
