# fit_coxnet: On 48 samples and 2 genes, the port differs in coef. The port returns 1 of 2
# penalties, and matches at those, to 4.31e-6. R has confirmed the expected values.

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
  x = matrix(c(1.51, 0.556, -0.067, 0.874, 0.191, -0.002, -0.258, -0.203, -1.11, 1.28, -1.35,
    0.042, -0.855, -0.504, 0.297, -0.299, 0.504, 1.87, 0.388, -1.95, -0.15, -1.71, 2.26, 0.217,
    -0.389, -0.339, -0.191, 0.216, -1.21, -0.931, 1.35, 0.598, -1.13, 2.54, 0.164, -1.67, 1.07,
    0.337, -0.05, -0.536, -1.29, -0.048, -0.65, -0.977, -0.78, 0.387, -0.155, 0.603, 0.052,
    0.958, 0.651, -1.08, -1.52, -1.09, -0.807, -0.722, -0.971, -1.21, 0.244, -0.031, 0.82,
    -0.961, -0.285, -1.51, -0.402, -0.87, -0.084, -0.094, 1.29, 1.87, -0.608, -0.742, -0.104,
    0.25, 0.067, -1.34, -0.977, -0.27, 0.236, 0.143, -1.67, 0.46, -0.654, -0.259, -1.51, 0.538,
    -1.56, 0.943, -1.49, -1.3, 0.271, 1.75, -1.26, -0.694, 0.995, -0.772), nrow = 48, byrow =
    TRUE),
  time = c(111.234, 535.648, 414.066, 648.169, 1513.634, 1935.508, 1176.687, 372.522, 303.055,
    340.206, 581.917, 53.28, 738.752, 606.23, 1682.78, 130.88, 1542.649, 425.371, 172.162,
    526.636, 1817.393, 958.77, 1091.736, 584.829, 475.664, 261.762, 2296.275, 1121.587,
    1321.292, 392.744, 221.216, 665.881, 748.406, 544.814, 138.498, 919.377, 555.8, 468.598,
    1329.237, 395.89, 2643.837, 962.609, 2273.437, 2375.657, 2223.989, 382.308, 1765.474,
    185.862),
  event = c(TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE,
    TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE,
    TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE,
    TRUE, TRUE, TRUE, TRUE),
  alpha = 1.0,
  lambdas = c(0.0638, 0.0333),
  ties = "breslow",
  standardize = TRUE,
  penalty_factor = NULL,
  n_lambdas = 100L,
  lambda_min_ratio = NULL,
  thresh = 1e-18,
  maxit = 10000000L,
  rank_times = TRUE,
  move_late_rows = TRUE
)
shown <- intersect(c("coef", "lambdas"), names(result))
print(if (length(shown)) result[shown] else result, digits = 12)
