# The definition, one gene at a time. The time grows with the square of the number of genes.
integrative_correlation <- function(a, b, include_self) {
  a <- scale(a)
  b <- scale(b)
  one_gene <- function(gene) {
    others <- if (include_self) TRUE else -gene
    # These are the gene's correlations times n - 1, a factor that cor ignores.
    cor(crossprod(a, a[, gene])[others], crossprod(b, b[, gene])[others])
  }
  list(correlation = vapply(seq_len(ncol(a)), one_gene, 0))
}

integrative_filter <- function(correlation, share) {
  list(kept = !is.na(correlation) & correlation > quantile(correlation, share, na.rm = TRUE))
}
