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
  others <- outer(subtype, seq_len(count - 1), "==") + 0
  interactions <- count + seq_len(count - 1)
  # A subtype's slope is the gene's main effect plus that subtype's interaction.
  to_slopes <- cbind(matrix(0, count, count - 1), 1, diag(count)[, -1, drop = FALSE])
  at_risk <- which(y[, "time"] >= min(y[event, "time"]))
  varies <- Reduce(`&`, lapply(split(at_risk, subtype[at_risk]), function(rows) {
    colSums(x[rows, , drop = FALSE] != rep(x[rows[1], ], each = length(rows))) > 0
  }))
  scaled <- scale(x)

  coef <- se <- matrix(NA_real_, ncol(x), count)
  chi_square <- rep(NA_real_, ncol(x))
  for (gene in which(varies)) {
    fit <- fit_or_null(cbind(others, scaled[, gene], others * scaled[, gene]), y)
    if (is.null(fit) || anyNA(fit$coefficients) || !all(diag(fit$var) > 0)) next
    coef[gene, ] <- to_slopes %*% fit$coefficients
    se[gene, ] <- sqrt(rowSums(to_slopes %*% fit$var * to_slopes))
    if (count > 1) {
      gaps <- fit$coefficients[interactions]
      chi_square[gene] <- sum(gaps * solve(fit$var[interactions, interactions], gaps))
    }
  }

  p_value <- 2 * pnorm(-abs(coef / se))
  adjusted <- matrix(apply(p_value, 2, p.adjust, "BH"), ncol = count)
  selected <- !is.na(adjusted) & adjusted <= fdr
  difference <- pchisq(chi_square, count - 1, lower.tail = FALSE)
  coef <- coef / attr(scaled, "scaled:scale")
  list(
    coef = coef, se = se / attr(scaled, "scaled:scale"), p_value = p_value, adjusted_p = adjusted,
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
