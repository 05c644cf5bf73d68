# The parts of a glmnet fit that its coef and predict methods read.
as_glmnet <- function(lambdas, beta, offset = NULL) {
  # glmnet's interpolation divides by the gap between penalties, so a repeat is left out.
  distinct <- !duplicated(lambdas)
  beta <- beta[, distinct, drop = FALSE]
  colnames(beta) <- paste0("s", seq_len(ncol(beta)))
  fit <- list(lambda = lambdas[distinct], beta = beta, offset = !is.null(offset))
  structure(fit, class = c("coxnet", "glmnet"))
}

coxnet_coef <- function(lambdas, beta, wanted) {
  list(coef = as.matrix(coef(as_glmnet(lambdas, beta), s = wanted)))
}

predict_coxnet <- function(lambdas, beta, wanted, x, offset) {
  list(predictor = predict(as_glmnet(lambdas, beta, offset), x, s = wanted, newoffset = offset))
}
