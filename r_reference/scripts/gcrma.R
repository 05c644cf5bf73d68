source("layout.R")

gcrma <- function(words, sizes, pm, mm, set_sizes, pm_affinity, mm_affinity, fast) {
  express(words, sizes, pm, mm, set_sizes, function(arrays, cells) {
    affinity <- matrix(NA_real_, max(cells))
    affinity[as.vector(cells)] <- c(pm_affinity, mm_affinity)
    info <- methods::new("AffyBatch", cdfName = LAYOUT, exprs = affinity)
    gcrma::gcrma(arrays, affinity.info = info, type = "fullmodel", fast = fast, verbose = FALSE)
  })
}

# Probes are rows here.
gcrma_background <- function(pm, mm, pm_affinity, mm_affinity, fast) {
  list(pm = gcrma::gcrma.engine(
    pm, mm,
    pm.affinities = pm_affinity, mm.affinities = mm_affinity,
    type = "fullmodel", fast = fast, verbose = FALSE
  ))
}

# compute.affinities installs a chip's annotation packages to get its sequences. Here it is given
# a chip of two rows in their place.
probe_affinities <- function(letters) {
  x <- seq_len(nrow(letters)) - 1
  compute <- gcrma::compute.affinities
  environment(compute) <- list2env(parent = asNamespace("gcrma"), list(
    getCDF = identity, getProbePackage = identity,
    xy2indices = function(x, y, ...) x + 1,
    survparitycdfprobe = data.frame(
      sequence = apply(letters, 1, intToUtf8), x = x, y = 0, Probe.Set.Name = sprintf("%08d", 1)
    )
  ))
  on.exit(suppressWarnings(rm("affinity.spline.coefs", envir = globalenv())))
  with_layout(cbind(x, 0), cbind(x, 1), length(x), length(x), function(cells) {
    list(affinity = matrix(Biobase::exprs(compute(LAYOUT, verbose = FALSE)), ncol = 2))
  })
}
