deal_folds <- function(units, count, seed) {
  set.seed(seed)
  list(folds = sample(rep_len(seq_len(count), units)))
}
