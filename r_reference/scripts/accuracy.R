prediction_accuracy <- function(time, predicted) {
  test <- list(estimate = NA, p.value = NA)
  if (length(time) < 3) {
    warning("not enough observations for a correlation")
  } else {
    test <- cor.test(time, predicted)
  }
  list(
    mean_absolute_difference = mean(abs(time - predicted)),
    correlation = test$estimate,
    p_value = test$p.value
  )
}
