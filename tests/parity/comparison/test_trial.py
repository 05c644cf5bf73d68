from parity.comparison.trial import call_text


def test_a_long_mapping_is_shown_by_its_size_and_hash():
    first, second = (call_text("f", (dict.fromkeys(range(999), gene),), {}) for gene in "AB")
    assert first.startswith("f(<999 entries, ")
    assert len(first) < 40
    assert first != second
    assert call_text("f", (), {"tau": {"AC": 1}}) == "f(tau={'AC': 1})"
