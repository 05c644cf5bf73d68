# Each row of `deals` holds a number of units and of folds. No state outlives a call, so the
# earlier deals are drawn again, to bring the generator to where the last one starts.
deal_folds <- function(deals, seed) {
  set.seed(seed)
  for (row in seq_len(nrow(deals))) folds <- sample(rep_len(seq_len(deals[row, 2]), deals[row, 1]))
  list(folds = folds)
}
