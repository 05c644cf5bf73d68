# Genes are rows here, as limma has them. Without row names, topTable gives their positions.
moderated_t <- function(expression, design, weights, coef) {
  fit <- limma::lmFit(expression, design, weights = weights)
  if (all(is.na(fit$coefficients[, coef]))) {
    return(list(estimable = FALSE))
  }
  fit <- limma::eBayes(fit)
  ranked <- limma::topTable(fit, coef, number = Inf, sort.by = "t", adjust.method = "BH")
  position <- as.integer(rownames(ranked))
  table <- ranked[order(position), ]
  list(
    estimable = TRUE, order = position, log_fc = table$logFC, mean_expression = table$AveExpr,
    t = table$t, p_value = table$P.Value, adjusted_p = table$adj.P.Val,
    residual_df = fit$df.residual[1], prior_df = fit$df.prior, prior_variance = fit$s2.prior
  )
}
