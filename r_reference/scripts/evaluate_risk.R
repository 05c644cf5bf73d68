source("outcome.R")
source("auc.R")

# Subtypes are numbered from 0.
evaluate_risk <- function(time, event, risk, subtype, training_risk, training_subtype, cut) {
  members <- unname(split(seq_along(risk), subtype))
  middle <- if (cut == "mean") mean else median
  cuts <- vapply(0:max(subtype), function(one) middle(training_risk[training_subtype == one]), 0)
  high <- risk > cuts[subtype + 1]
  auc <- function(rows) {
    if (length(unique(event[rows])) < 2) NA_real_ else roc_auc(event[rows], risk[rows])$auc
  }
  concordance <- function(rows) {
    if (length(rows) < 2 || !any(event[rows])) {
      return(NA_real_)
    }
    y <- outcome_data(time[rows], event[rows])$y
    survival::concordance(y ~ risk[rows], reverse = TRUE)$concordance
  }
  y <- survival::aeqSurv(outcome_data(time, event)$y)
  list(
    high = high, cut = cuts, accuracy = mean(high == event),
    auc = vapply(members, auc, 0), concordance = vapply(members, concordance, 0),
    logrank_p = logrank_p(y, high, 0L * subtype), stratified_logrank_p = logrank_p(y, high, subtype)
  )
}

# survdiff stops if the test has no variance. It has some if, in any stratum, both groups are at
# risk at the first death and somebody outlives it.
logrank_p <- function(y, high, stratum) {
  time <- y[, "time"]
  died <- y[, "status"] == 1
  first <- ave(ifelse(died, time, Inf), stratum, FUN = min)
  has_variance <- vapply(split(which(time >= first), stratum[time >= first]), function(rows) {
    length(unique(high[rows])) == 2 && !all(died[rows] & time[rows] == first[rows])
  }, TRUE)
  if (!any(has_variance)) {
    return(1)
  }
  pchisq(survival::survdiff(y ~ high + strata(stratum))$chisq, 1, lower.tail = FALSE)
}
