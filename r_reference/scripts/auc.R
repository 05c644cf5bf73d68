# Left to itself, pROC picks whichever direction makes the cases' median the higher.
roc_auc <- function(label, score) {
  curve <- pROC::roc(as.integer(label), score, levels = c(0, 1), direction = "<")
  list(auc = as.numeric(curve$auc))
}
