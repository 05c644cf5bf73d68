over_others <- function(patient, summarise) {
  sapply(seq_along(patient), function(i) summarise(i, which(patient != patient[i])))
}

random_patient_survival <- function(time, patient, repeats, seed) {
  set.seed(seed)
  # sample(others, 1) would draw from 1:others when there is only one.
  draws <- replicate(repeats, over_others(patient, function(i, others) {
    others[sample(length(others), 1)]
  }))
  differences <- apply(draws, 2, function(drawn) mean(abs(time - time[drawn])))
  expected <- over_others(patient, function(i, others) mean(abs(time[i] - time[others])))
  list(
    draws = draws,
    repeat_differences = differences,
    mean_absolute_difference = mean(differences),
    expected_difference = mean(expected)
  )
}

median_patient_survival <- function(time, patient) {
  predicted <- over_others(patient, function(i, others) median(time[others]))
  list(predicted = predicted, mean_absolute_difference = mean(abs(time - predicted)))
}
