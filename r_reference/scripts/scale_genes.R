scale_genes <- function(x, reference = NULL) {
  learnt <- scale(if (is.null(reference)) x else reference)
  center <- attr(learnt, "scaled:center")
  spread <- attr(learnt, "scaled:scale")
  scaled <- if (is.null(reference)) learnt else scale(x, center, spread)
  # Rounding can leave a constant gene a small spread.
  suspects <- which(!(spread > 1e-8 * abs(center)))
  values <- (if (is.null(reference)) x else reference)[, suspects, drop = FALSE]
  scaled[, suspects[apply(values, 2, function(gene) all(gene == gene[1]))]] <- 0
  list(x = scaled)
}
