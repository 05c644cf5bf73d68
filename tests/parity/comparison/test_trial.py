from dataclasses import replace

import pandas as pd

from parity.comparison.trial import call_text
from python_impl import kaplan_meier


def test_a_long_mapping_is_shown_by_its_size_and_hash():
    first, second = (call_text("f", (dict.fromkeys(range(999), gene),), {}) for gene in "AB")
    assert first.startswith("f(<999 entries, ")
    assert len(first) < 40
    assert first != second
    assert call_text("f", (), {"tau": {"AC": 1}}) == "f(tau={'AC': 1})"


def test_a_result_is_shown_by_its_kind_and_a_hash_of_all_its_values():
    curve = kaplan_meier(range(1, 3000), [1] * 2999)
    moved = curve.survival.copy()
    moved[1500] += 1e-12
    curves = [curve, replace(curve, survival=curve.survival.copy()), replace(curve, survival=moved)]
    first, same, other = (call_text("f", (one,), {}) for one in curves)
    assert first == same != other
    assert first.startswith("f(<KaplanMeier, ")
    assert len(first) < 40


def test_labels_are_hashed_by_their_text():
    labels = [pd.Series([f"{name}{n}" for n in range(3)], dtype=object) for name in "AAB"]
    first, same, other = (call_text("f", (one,), {}) for one in labels)
    assert first == same != other
