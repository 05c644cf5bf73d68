source("tgdr.R")

# Scores this close are tied, and the first wins.
first_lowest <- function(scores) which(scores <= min(scores, na.rm = TRUE) + 1e-10)[1]

# Each row of `candidates` holds a tau for each subtype of a group.
cv_cox_tgdr <- function(x, time, event, subtype, pooled, standardize, candidates, folds,
                        steps, max_steps, step_size = NULL) {
  groups <- groups_of(subtype, pooled)
  by_fold <- lapply(0:max(folds), function(fold) {
    genes <- scale_on(x, folds != fold, standardize)$genes
    lapply(groups, function(group) design_for(genes, time, event, subtype, group, folds != fold))
  })
  designs <- lapply(seq_along(groups), function(g) lapply(by_fold, `[[`, g))
  group_of <- rep(seq_along(groups), each = nrow(candidates))
  paths <- Map(
    function(g, row) new_path(designs[[g]], candidates[row, ], step_size[groups[[g]]]),
    group_of, seq_len(nrow(candidates))
  )
  weight <- c(0, 1 / tabulate(folds) / max(folds))
  repeat {
    paths <- Map(extend, paths, designs[group_of], steps)
    curves <- sapply(paths, function(path) {
      if (path$fell_at > 0) rep(NA, steps + 1) else drop(do.call(rbind, path$held_out) %*% weight)
    })
    search <- list(
      curves = curves, fell_at = sapply(paths, `[[`, "fell_at"),
      step_size = do.call(rbind, lapply(paths, `[[`, "step_size"))
    )
    members <- split(seq_along(paths), group_of)
    if (any(sapply(members, function(own) all(search$fell_at[own] > 0)))) return(search)
    lowest <- sapply(members, function(own) apply(curves[, own, drop = FALSE], 1, min, na.rm = TRUE))
    best <- first_lowest(rowSums(lowest))
    if (best <= steps || steps == max_steps) break
    steps <- min(2 * steps, max_steps)
  }
  chosen <- sapply(members, function(own) own[first_lowest(curves[best, own])])
  c(search, list(steps = best - 1, chosen = chosen))
}
