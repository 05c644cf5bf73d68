source("similarity.R")
source("accuracy.R")

nearest_neighbor_survival <- function(x, time, patient, similarity) {
  alike <- similarity_matrix(x, similarity)
  alike[outer(patient, patient, "==")] <- NA
  neighbor <- apply(alike, 1, which.max)
  c(
    list(neighbor = neighbor, similarity = alike[cbind(seq_along(time), neighbor)]),
    prediction_accuracy(time, time[neighbor])
  )
}
