# Genes are rows here, as limma has them.
voom <- function(counts, design, span, library_size) {
  fit <- function(...) {
    limma::voom(counts, design, lib.size = library_size, span = span, save.plot = TRUE, ...)
  }
  adaptive <- "adaptive.span" %in% names(formals(limma::voom))
  v <- if (adaptive) fit(adaptive.span = FALSE) else fit()
  # Without replication there is no trend, and as.double turns its NULL into an empty vector.
  list(
    log_cpm = v$E, weights = v$weights, library_size = v$targets$lib.size,
    mean_log_count = as.double(v$voom.xy$x), sqrt_sd = as.double(v$voom.xy$y),
    trend_x = as.double(v$voom.line$x), trend_y = as.double(v$voom.line$y)
  )
}
