# mypy: disable-error-code="import-not-found, import-untyped, no-untyped-def, no-untyped-call"
"""pylimma's voom with the adaptive span turned off, lm_fit with e_bayes and top_table, and
normalize_quantiles. pylimma follows limma 3.66."""

import pylimma


def voom(counts, design=None, *, span):
    result = pylimma.voom(counts.T, design, span=span, adaptive_span=False)
    return {"log_cpm": result["E"].T, "weights": result["weights"].T}


def moderated_t(expression, design, *, weights=None):
    fit = pylimma.lm_fit(expression.T, design, weights=None if weights is None else weights.T)
    fit = pylimma.e_bayes(fit)
    last, genes = design.shape[1] - 1, expression.shape[1]
    table = pylimma.top_table(fit, coef=last, number=genes, sort_by="none")
    return {name: table[name] for name in ("log_fc", "t", "p_value")} | {
        "adjusted_p": table["adj_p_value"]
    }


def quantile_normalize(x):
    return pylimma.normalize_quantiles(x.T).T
