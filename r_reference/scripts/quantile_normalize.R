# Genes are rows here, as limma has them.
quantile_normalize <- function(x) list(x = limma::normalizeQuantiles(x, ties = TRUE))
