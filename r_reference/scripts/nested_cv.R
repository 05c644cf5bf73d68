source("coxnet_cv.R")
source("coxnet_predict.R")
source("concordance.R")

# One outer fold. `folds` holds each sample's inner fold, or 0 if it is held out.
fit_outer_fold <- function(folds, measure, convention, choose, zero, ...) {
  model <- coxnet_model(...)
  training <- folds > 0
  cv <- cross_validate(model_rows(model, training), folds[training], measure, convention)
  penalty <- cv[[paste0("lambda.", choose)]]
  data <- model$data

  # At the first penalty glmnet may leave a coefficient of the size of rounding.
  beta <- as.matrix(coef(cv$glmnet.fit, s = penalty))
  used <- which(beta != 0)
  size <- abs(beta[used]) * apply(data$x[training, used, drop = FALSE], 2, sd)
  beta[used[size <= zero]] <- 0

  risk <- drop(predict(as_glmnet(penalty, beta, data$offset), data$x, newoffset = data$offset))
  weights <- if (is.null(data$weights)) rep(1, length(risk)) else data$weights
  c(curve_values(cv), list(
    penalty = penalty, coef = drop(beta),
    risk = risk[!training] - weighted.mean(risk[training], weights[training])
  ))
}

summarise_folds <- function(folds, risk, coef, ...) {
  outcome <- list(...)
  correlation <- function(rows) {
    time <- outcome$time[rows]
    relative <- expm1(risk[rows] - max(risk[rows]))
    if (all(time == time[1]) || all(relative == 0)) NA else cor(time, relative)
  }
  concordance <- function(rows) {
    part <- lapply(outcome, `[`, rows)
    if (length(rows) < 2 || !any(part$event)) {
      return(NA)
    }
    do.call(concordance_index, c(list(risk[rows]), part))$concordance
  }
  held_out <- split(seq_along(risk), folds)
  empty <- colSums(coef != 0) == 0
  correlations <- replace(sapply(held_out, correlation), empty, NA)
  list(
    selection_count = rowSums(coef != 0), empty_folds = sum(empty),
    fold_correlation = correlations, mean_correlation = mean(correlations, na.rm = TRUE),
    mean_correlation_with_zeros = mean(replace(correlations, empty, 0), na.rm = TRUE),
    pooled_correlation = correlation(seq_along(risk)),
    fold_concordance = sapply(held_out, concordance),
    pooled_concordance = concordance(seq_along(risk))
  )
}
