# mypy: disable-error-code="import-not-found, import-untyped"
"""pylimma's voom with the adaptive span turned off, lm_fit with e_bayes and top_table, and
normalize_quantiles. pylimma follows limma 3.66."""

from typing import Any

import pylimma


def voom(counts: Any, design: Any = None, *, span: float) -> Any:
    result = pylimma.voom(counts.T, design, span=span, adaptive_span=False)
    return {"log_cpm": result["E"].T, "weights": result["weights"].T}


def moderated_t(expression: Any, design: Any, *, weights: Any = None) -> Any:
    fit = pylimma.lm_fit(expression.T, design, weights=None if weights is None else weights.T)
    fit = pylimma.e_bayes(fit)
    last, genes = design.shape[1] - 1, expression.shape[1]
    table = pylimma.top_table(fit, coef=last, number=genes, sort_by="none")
    return {name: table[name] for name in ("log_fc", "t", "p_value")} | {
        "adjusted_p": table["adj_p_value"]
    }


def quantile_normalize(x: Any) -> Any:
    return pylimma.normalize_quantiles(x.T).T
