# The definition takes time as the square of the number of genes, so larger studies use its sums.
integrative_correlation <- function(a, b, include_self) {
  method <- if (ncol(a) <= 3000) by_definition else by_sums
  unit <- function(x) scale(x) / sqrt(nrow(x) - 1)
  list(correlation = method(unit(a), unit(b), include_self))
}

# Columns have length 1, so their products are correlations.
by_definition <- function(a, b, include_self) {
  one_gene <- function(gene) {
    others <- if (include_self) TRUE else -gene
    cor(crossprod(a, a[, gene])[others], crossprod(b, b[, gene])[others])
  }
  vapply(seq_len(ncol(a)), one_gene, 0)
}

by_sums <- function(a, b, include_self) {
  own <- if (include_self) 0 else 1
  total <- function(x) drop(crossprod(x, rowSums(x))) - own
  covariance <- function(x, y) {
    colSums(x * (tcrossprod(x, y) %*% y)) - own - total(x) * total(y) / (ncol(x) - own)
  }
  covariance(a, b) / sqrt(covariance(a, a) * covariance(b, b))
}

integrative_filter <- function(correlation, share) {
  list(kept = !is.na(correlation) & correlation > quantile(correlation, share, na.rm = TRUE))
}
