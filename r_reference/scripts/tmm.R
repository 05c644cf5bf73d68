# Genes are rows here, as edgeR has them.
tmm_factors <- function(counts) list(factors = edgeR::calcNormFactors(counts, method = "TMM"))
