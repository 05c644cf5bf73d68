source("outcome.R")

# coxph's default toler.inf also suspects a coefficient that is merely very near 0.
control <- survival::coxph.control(eps = 1e-12, toler.chol = 1e-13, toler.inf = 1e-3, iter.max = 50)

# NULL if survival warns that there is no maximum.
fit_or_null <- function(x, y) {
  tryCatch(
    survival::coxph.fit(x, y, NULL, NULL, NULL, control, NULL, "efron", NULL, resid = FALSE),
    warning = function(warning) NULL
  )
}

# Subtypes are numbered from 0. Genes are rows of every result.
cox_filter <- function(x, time, event, subtype, fdr, refit) {
  y <- survival::aeqSurv(outcome_data(time, event)$y)
  count <- max(subtype) + 1
  member <- outer(subtype, seq_len(count) - 1, "==") + 0
  slopes <- count - 1 + seq_len(count)
  to_gaps <- diag(count)[-1, , drop = FALSE] - rep(c(1, numeric(count - 1)), each = count - 1)
  at_risk <- which(y[, "time"] >= min(y[event, "time"]))
  varies <- Reduce(`&`, lapply(split(at_risk, subtype[at_risk]), function(rows) {
    colSums(x[rows, , drop = FALSE] != rep(x[rows[1], ], each = length(rows))) > 0
  }))
  # The model is subtype * gene, written with a slope for each subtype and scaled within each, so
  # that a gene all but silent in one subtype loses no digits.
  centred <- x - (rowsum(x, subtype) / colSums(member))[subtype + 1, , drop = FALSE]
  spread <- sqrt(rowsum(centred^2, subtype) / colSums(member))

  coef <- se <- matrix(NA_real_, ncol(x), count)
  chi_square <- rep(NA_real_, ncol(x))
  for (gene in which(varies)) {
    unit <- spread[, gene]
    fit <- fit_or_null(cbind(member[, -1], member * centred[, gene] / unit[subtype + 1]), y)
    if (is.null(fit) || anyNA(fit$coefficients) || !all(diag(fit$var) > 0)) next
    variance <- fit$var[slopes, slopes, drop = FALSE] / outer(unit, unit)
    coef[gene, ] <- fit$coefficients[slopes] / unit
    se[gene, ] <- sqrt(diag(variance))
    if (count > 1) {
      gaps <- to_gaps %*% coef[gene, ]
      chi_square[gene] <- sum(gaps * solve(to_gaps %*% variance %*% t(to_gaps), gaps, tol = 0))
    }
  }

  p_value <- 2 * pnorm(-abs(coef / se))
  adjusted <- matrix(apply(p_value, 2, p.adjust, "BH"), ncol = count)
  selected <- !is.na(adjusted) & adjusted <= fdr
  difference <- pchisq(chi_square, count - 1, lower.tail = FALSE)
  list(
    coef = coef, se = se, p_value = p_value, adjusted_p = adjusted,
    selected = selected, diverged = is.na(coef[, 1]), center = colMeans(x),
    difference_p_value = difference, difference_adjusted_p = p.adjust(difference, "BH"),
    score_coef = if (refit) joint_coef(x, y, subtype, selected) else ifelse(selected, coef, 0)
  )
}

# NA marks a subtype whose refit has no maximum. A collinear gene gets 0.
joint_coef <- function(x, y, subtype, selected) {
  coef <- selected * 0
  for (column in which(colSums(selected) > 0)) {
    rows <- subtype == column - 1
    genes <- selected[, column]
    values <- x[rows, genes, drop = FALSE]
    fit <- if (sum(genes) < sum(rows)) fit_or_null(values, y[rows])
    # A diverging coefficient can also come back as NA, with no warning.
    settled <- !is.null(fit) && sum(!is.na(fit$coefficients)) >= qr(scale(values))$rank
    coef[genes, column] <- if (settled) ifelse(is.na(fit$coefficients), 0, fit$coefficients) else NA
  }
  coef
}

cox_filter_risk <- function(x, center, coef, subtype) {
  list(risk = (sweep(x, 2, center) %*% coef)[cbind(seq_along(subtype), subtype + 1)])
}
