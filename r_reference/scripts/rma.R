source("layout.R")

rma <- function(words, sizes, pm, mm, set_sizes) {
  express(words, sizes, pm, mm, set_sizes, function(arrays, cells) {
    affy::rma(arrays, verbose = FALSE)
  })
}

# Probes are rows here.
summarize_probes <- function(pm, probe_set) {
  normalised <- preprocessCore::normalize.quantiles(pm)
  polished <- preprocessCore::subColSummarizeMedianpolishLog(normalised, probe_set)
  list(expression = polished[order(as.double(rownames(polished))), , drop = FALSE])
}
