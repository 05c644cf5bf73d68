similarity_matrix <- function(x, similarity) {
  if (similarity == "hoeffding") Hmisc::hoeffd(t(x))$D else cor(t(x), method = similarity)
}

sample_similarity <- function(...) list(similarity = similarity_matrix(...))
