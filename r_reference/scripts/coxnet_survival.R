source("coxnet_predict.R")
source("outcome.R")

# survfit of a coxph model held at the path's linear predictor, as in glmnet's survfit method.
# Each stratum has its own model, which gives every case one shape of result.
coxnet_survival <- function(lambdas, beta, wanted, x, new_x, new_offset, new_strata, times, ties,
                            time, start = NULL, offset = NULL, ...) {
  predictor <- function(x, offset) drop(predict_coxnet(lambdas, beta, wanted, x, offset)$predictor)
  # survival would merge close times, which glmnet's fit keeps apart. Ranks are never close.
  distinct <- sort(unique(c(start, time)))
  if (!is.null(start)) start <- match(start, distinct)
  data <- outcome_data(match(time, distinct), ..., start = start)
  data$eta <- predictor(x, offset)
  new_eta <- predictor(new_x, new_offset)
  if (is.null(new_strata)) new_strata <- rep(0L, length(new_eta))

  survival <- hazard <- matrix(0, length(new_eta), length(times))
  for (level in unique(new_strata)) {
    rows <- new_strata == level
    own <- data$stratum == level
    if (!any(data$y[own, "status"] == 1)) {
      survival[rows, ] <- 1
      next
    }
    # coxph needs two rows. One more that is censored before the first time changes no risk set.
    stratum <- data.frame(data)[c(which.max(own), which(own)), ]
    stratum$y[1, ] <- if (is.null(start)) c(0.5, 0) else c(0, 0.5, 0)
    model <- survival::coxph(y ~ eta,
      data = stratum, weights = weight, ties = ties, init = 1, iter.max = 0,
      robust = FALSE, model = TRUE
    )
    curves <- survival::survfit(model, data.frame(eta = new_eta[rows]), se.fit = FALSE)
    step <- 1 + findInterval(findInterval(times, distinct), curves$time)
    read <- function(values, first) t(rbind(first, matrix(values, ncol = sum(rows)))[step, ])
    survival[rows, ] <- read(curves$surv, 1)
    hazard[rows, ] <- read(curves$cumhaz, 0)
  }
  list(survival = survival, cumulative_hazard = hazard)
}
