source("coxnet.R")

cv_coxnet <- function(folds, measure, convention, ...) {
  cv <- cross_validate(coxnet_model(...), folds, measure, convention)
  c(path_values(cv$glmnet.fit), curve_values(cv))
}

curve_values <- function(cv) {
  list(
    cv_lambdas = cv$lambda, cv_mean = cv$cvm, cv_se = cv$cvsd,
    lambda_min = cv$lambda.min, lambda_1se = cv$lambda.1se
  )
}

# Folds are numbered from 1. The conventions differ only in the deviance.
cross_validate <- function(model, folds, measure, convention) {
  installed <- if (utils::packageVersion("glmnet") >= "4.1-9") "current" else "4.1-6"
  # Within cv.glmnet, a row that is late only in some folds cannot be moved.
  by_hand <- model$move_late_rows && utils::packageVersion("glmnet") < "5.0" &&
    has_late_rows_in_a_fold(model$data$y, folds)
  if (measure == "deviance" && (convention != installed || by_hand)) {
    return(cross_validate_deviance(model, folds, convention))
  }
  if (by_hand) {
    stop(errorCondition(class = "unavailable", paste(
      "In a fold, some rows enter after the last death, which glmnet fits wrongly before 5.0.",
      "Use other folds, or run install.packages(\"glmnet\") in R"
    )))
  }
  type <- c(deviance = "deviance", concordance = "C")[[measure]]
  call_glmnet(glmnet::cv.glmnet, model, foldid = folds, type.measure = type)
}

has_late_rows_in_a_fold <- function(y, folds) {
  y <- move_late_rows(y)
  any(vapply(unique(folds), function(fold) any(late_rows(y[folds != fold, ])), logical(1)))
}

model_rows <- function(model, rows) {
  model$data <- lapply(model$data, function(column) {
    if (is.matrix(column)) column[rows, , drop = FALSE] else column[rows]
  })
  model
}

# What cv.glmnet returns in a version that follows `convention`, from this version's fits.
cross_validate_deviance <- function(model, folds, convention) {
  old <- convention == "4.1-6"
  whole <- call_glmnet(glmnet::glmnet, model)
  lambda <- whole$lambda
  deviance <- function(data, beta) {
    glmnet::coxnet.deviance(
      pred = as.matrix(data$x %*% beta), y = data$y,
      offset = data$offset, weights = data$weights, std.weights = old
    )
  }
  held_out <- do.call(rbind, lapply(seq_len(max(folds)), function(fold) {
    training <- model_rows(model, folds != fold)
    beta <- coef(call_glmnet(glmnet::glmnet, training), s = lambda)
    deviance(model$data, beta) - deviance(training$data, beta)
  }))

  counted <- if (old) model$data$y[, "status"] else rep(1, length(folds))
  if (!is.null(model$data$weights)) counted <- counted * model$data$weights
  size <- drop(rowsum(counted, folds))
  cvm <- colSums(held_out) / sum(size)
  spread <- colSums(size * sweep(held_out / size, 2, cvm)^2) / sum(size)
  cvsd <- sqrt(spread / (length(size) - 1))
  best <- which.min(cvm)
  list(
    glmnet.fit = whole, lambda = lambda, cvm = cvm, cvsd = cvsd, lambda.min = lambda[best],
    lambda.1se = lambda[which(cvm <= cvm[best] + cvsd[best])[1]]
  )
}
