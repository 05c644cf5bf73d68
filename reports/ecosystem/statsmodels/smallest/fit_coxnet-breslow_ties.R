# fit_coxnet: On 7 samples and 2 genes, the port differs in coefficients by 0.225. Asked for Efron
# ties, the port matches Breslow, to 1.65e-12. The expected values are survparity's own: R has not
# confirmed them on this input.

fit_coxnet <- function(...) {
  path_values(call_glmnet(glmnet::glmnet, coxnet_model(...)))
}

# glmnet's data and options. Whatever is NULL is left to glmnet's default.
coxnet_model <- function(x, time, event, weights = NULL, offset = NULL, strata = NULL,
                         start = NULL, alpha, lambdas, ties, standardize, penalty_factor,
                         n_lambdas, lambda_min_ratio, thresh, maxit, rank_times,
                         move_late_rows) {
  options <- list(
    family = "cox", alpha = alpha, lambda = lambdas, standardize = standardize,
    penalty.factor = penalty_factor, nlambda = n_lambdas, lambda.min.ratio = lambda_min_ratio
  )
  understood <- names(formals(glmnet::glmnet))
  if ("cox.ties" %in% understood) {
    options$cox.ties <- ties
  } else if (ties != "breslow") {
    stop(errorCondition(class = "unavailable", paste(
      "Efron ties need glmnet 5.0 or later, and this R has an older one.",
      "Use ties=\"breslow\", or run install.packages(\"glmnet\") in R"
    )))
  }
  control <- list(thresh = thresh, maxit = maxit)
  options <- c(options, if ("control" %in% understood) list(control = control) else control)
  y <- coxnet_response(time, event, strata, start, rank_times)
  list(
    data = list(x = x, y = y, weights = weights, offset = offset),
    options = options, thresh = thresh, move_late_rows = move_late_rows
  )
}

coxnet_response <- function(time, event, strata, start, rank_times) {
  if (rank_times) {
    # glmnet 4.1 keeps the censored at risk for a tied death by adding 2e-14 to their times,
    # which rounds away from 256 upwards. Half a rank cannot, and changes no risk set.
    distinct <- sort(unique(c(start, time)))
    time <- match(time, distinct) + ifelse(event, 0, 0.5)
    if (!is.null(start)) start <- match(start, distinct)
  }
  y <- if (is.null(start)) survival::Surv(time, event) else survival::Surv(start, time, event)
  if (is.null(strata)) y else glmnet::stratifySurv(y, strata)
}

# The rows that enter once their stratum's last death is past, and so are never at risk.
late_rows <- function(y) {
  if (ncol(y) == 2) return(rep(FALSE, nrow(y)))
  strata <- if (is.null(attr(y, "strata"))) rep(1, nrow(y)) else attr(y, "strata")
  last <- ave(ifelse(y[, "status"] == 1, y[, "stop"], -Inf), strata, FUN = max)
  y[, "start"] >= last & is.finite(last)
}

# glmnet 4.1 charges such a row the whole cumulative hazard. Before all others it is charged none.
move_late_rows <- function(y) {
  late <- late_rows(y)
  if (!any(late)) return(y)
  first <- min(y[, "start"])
  moved <- survival::Surv(
    replace(y[, "start"], late, first),
    replace(y[, "stop"], late, (first + min(y[, "stop"])) / 2),
    y[, "status"]
  )
  if (is.null(attr(y, "strata"))) moved else glmnet::stratifySurv(moved, attr(y, "strata"))
}

call_glmnet <- function(fitter, model, ...) {
  if (model$move_late_rows) model$data$y <- move_late_rows(model$data$y)
  # With strata or start times, glmnet 4.1 has an outer loop that thresh does not reach.
  if (model$thresh < 1e-7) {
    saved <- glmnet::glmnet.control()
    on.exit(glmnet::glmnet.control(epsnr = saved$epsnr, mxitnr = saved$mxitnr))
    # It tests the relative change in the objective, which rounding keeps from reaching 0.
    glmnet::glmnet.control(epsnr = max(10 * model$thresh, 1e-15), mxitnr = 10000)
  }
  do.call(fitter, Filter(Negate(is.null), c(model$data, model$options, list(...))))
}

path_values <- function(fit) {
  list(lambdas = fit$lambda, coef = as.matrix(fit$beta), deviance_ratio = fit$dev.ratio)
}

result <- fit_coxnet(
  x = matrix(c(-0.92, 0.057, 0.254, 0.534, 1.55, 0.891, -0.645, 1.33, -0.209, 0.814, 1.48,
    -0.326, -0.232, 0.295), nrow = 7, byrow = TRUE),
  time = c(256.0, 256.0, 436.0, 256.0, 256.0, 256.0, 256.0),
  event = c(TRUE, TRUE, TRUE, TRUE, TRUE, FALSE, FALSE),
  alpha = 1.0,
  lambdas = c(0.00306),
  ties = "efron",
  standardize = TRUE,
  penalty_factor = NULL,
  n_lambdas = 100L,
  lambda_min_ratio = NULL,
  thresh = 1e-18,
  maxit = 10000000L,
  rank_times = TRUE,
  move_late_rows = TRUE
)
shown <- intersect(c("coef"), names(result))
print(if (length(shown)) result[shown] else result, digits = 12)
