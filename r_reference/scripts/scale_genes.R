scale_genes <- function(x, reference) {
  learnt <- attributes(scale(reference))
  scaled <- scale(x, learnt$`scaled:center`, learnt$`scaled:scale`)
  scaled[, apply(reference, 2, function(gene) all(gene == gene[1]))] <- 0
  list(x = scaled)
}
