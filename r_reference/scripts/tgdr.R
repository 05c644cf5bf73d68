# Cox TGDR, written from the paper's description. Subtypes and folds are numbered from 1.

# What Breslow's partial likelihood needs of an outcome, latest time first.
risk_sets <- function(time, event) {
  order <- order(time, decreasing = TRUE)
  sorted <- -time[order]
  list(
    order = order, event = event[order],
    first = match(sorted, sorted), last = findInterval(sorted, sorted)
  )
}

# The log partial likelihood, and its derivative in the linear predictor.
likelihood <- function(sets, eta) {
  eta <- eta[sets$order]
  dead <- sets$event
  if (isTRUE(max(eta) - min(eta) < 500)) {
    risk <- exp(eta - max(eta))
    total <- cumsum(risk)[sets$last]
    log_total <- log(total[dead]) + max(eta)
    expected <- risk * rev(cumsum(rev(dead / total)))[sets$first]
  } else {
    # One shift would let whole risk sets underflow, so each gets its own.
    shift <- cummax(eta)[sets$last[dead]]
    risk <- exp(outer(-shift, eta, "+") + log(outer(sets$last[dead], seq_along(eta), ">=")))
    log_total <- log(rowSums(risk)) + shift
    expected <- colSums(risk / rowSums(risk))
  }
  residual <- numeric(length(eta))
  residual[sets$order] <- dead - expected
  list(value = sum(eta[dead] - log_total), residual = residual)
}

# Genes centred, and perhaps scaled, as the training samples dictate.
scale_on <- function(x, training, standardize) {
  genes <- t(x)
  origin <- genes[, which(training)[1]]
  genes <- genes - origin
  mean <- rowMeans(genes[, training, drop = FALSE])
  genes <- genes - mean
  sd <- sqrt(rowSums(genes[, training, drop = FALSE]^2) / (sum(training) - 1))
  scale <- if (standardize) ifelse(sd > 0, sd, 1) else rep(1, ncol(x))
  list(genes = genes * ((sd > 0) / scale), center = origin + mean, scale = scale)
}

# One training set's view of the subtypes in `group`, which share risk sets.
design_for <- function(genes, time, event, subtype, group, training) {
  rows <- which(subtype %in% group)
  used <- training[rows]
  if (length(group) == 1) {
    # This changes no gradient, but makes it exactly 0 for a gene constant among those at risk.
    genes <- genes - genes[, rows[used][which.max(time[rows[used]])]]
  }
  list(
    x = lapply(group, function(one) t(genes[, subtype == one, drop = FALSE])),
    members = lapply(group, function(one) which(subtype[rows] == one)),
    used = used,
    training = risk_sets(time[rows[used]], event[rows[used]]),
    whole = risk_sets(time[rows], event[rows])
  )
}

evaluate <- function(design, state) {
  at <- likelihood(design$training, state$eta[design$used])
  state$value <- at$value
  state$residual[design$used] <- at$residual
  state$held_out <- if (all(design$used)) 0 else at$value - likelihood(design$whole, state$eta)$value
  state
}

at_zero <- function(design) {
  zero <- numeric(length(design$used))
  beta <- lapply(design$x, function(x) numeric(ncol(x)))
  state <- evaluate(design, list(eta = zero, residual = zero, beta = beta))
  c(state, list(null = state$value, moved = numeric(length(beta))))
}

update <- function(design, state, tau, step_size) {
  for (k in seq_along(tau)) {
    x <- design$x[[k]]
    rows <- design$members[[k]]
    gradient <- crossprod(x, state$residual[rows])
    size <- abs(gradient)
    passes <- size >= tau[k] * max(size) * (1 - 1e-12)
    change <- step_size[k] * gradient * passes
    moving <- which(passes)
    # Copying columns pays only when they are few.
    move <- if (8 * length(moving) < ncol(x)) {
      x[, moving, drop = FALSE] %*% change[moving]
    } else {
      x %*% change
    }
    state$beta[[k]] <- state$beta[[k]] + change
    state$eta[rows] <- state$eta[rows] + move
    state$moved[k] <- sum(move[design$used[rows]]^2)
  }
  evaluate(design, state)
}

# The fits of one group at one choice of tau, one for each design.
new_path <- function(designs, tau, step_size, given = !is.null(step_size)) {
  force(given)
  states <- lapply(designs, at_zero)
  list(
    tau = tau, step_size = if (is.null(step_size)) rep(0.01, length(tau)) else step_size,
    given = given, fell_at = 0, states = states, held_out = list(sapply(states, `[[`, "held_out"))
  )
}

# Carry a path on to `steps` updates. If a likelihood falls, a given step size ends the path.
# Otherwise the subtype that moved most has its step halved, and the path starts again.
extend <- function(path, designs, steps) {
  # The default scans both matrices for NaN before every product.
  previous <- options(matprod = "blas")
  on.exit(options(previous))
  while (path$fell_at == 0 && length(path$held_out) <= steps) {
    for (k in seq_along(designs)) {
      before <- path$states[[k]]
      after <- path$states[[k]] <- update(designs[[k]], before, path$tau, path$step_size)
      fell <- !isTRUE(after$value >= before$value - 1e-10 * abs(before$null))
      if (fell) break
    }
    if (!fell) {
      path$held_out[[length(path$held_out) + 1]] <- sapply(path$states, `[[`, "held_out")
    } else if (path$given) {
      path$fell_at <- length(path$held_out)
    } else {
      halved <- path$step_size / (1 + (seq_along(path$tau) == which.max(after$moved)))
      path <- new_path(designs, path$tau, halved, given = FALSE)
    }
  }
  path
}

groups_of <- function(subtype, pooled) {
  if (pooled) list(seq_len(max(subtype))) else as.list(seq_len(max(subtype)))
}

fit_cox_tgdr <- function(x, time, event, subtype, pooled, standardize, tau, steps,
                         step_size = NULL) {
  everyone <- rep(TRUE, nrow(x))
  scaled <- scale_on(x, everyone, standardize)
  paths <- lapply(groups_of(subtype, pooled), function(group) {
    designs <- list(design_for(scaled$genes, time, event, subtype, group, everyone))
    extend(new_path(designs, tau[group], step_size[group]), designs, steps)
  })
  beta <- unlist(lapply(paths, function(path) path$states[[1]]$beta))
  list(
    coef = matrix(beta, ncol(x)) / scaled$scale, center = scaled$center, scale = scaled$scale,
    step_size = unlist(lapply(paths, `[[`, "step_size")), fell_at = sapply(paths, `[[`, "fell_at")
  )
}

cox_tgdr_risk <- function(x, center, coef, subtype) {
  list(risk = (sweep(x, 2, center) %*% coef)[cbind(seq_len(nrow(x)), subtype)])
}
