# Genes are numbered from 0, and every number occurs.
collapse_probes <- function(x, gene, rule) {
  if (rule == "mean") {
    return(list(x = t(rowsum(t(x), gene) / tabulate(gene + 1L))))
  }
  means <- colMeans(x)
  brightest <- tapply(seq_along(gene), gene, function(probes) probes[which.max(means[probes])])
  list(x = x[, as.vector(brightest), drop = FALSE])
}
