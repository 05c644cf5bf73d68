import pytest

from parity.studies.gbm.gene_sets import DEFAULT_FILES, annotate, choose_gene_set, members
from python_impl import InputError

GENES = ["TP53|7157", "?|100", "EGFR", "MET|4233", "1956", "METTL3|56339"]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (["MET", "TP53"], ["TP53|7157", "MET|4233"]),
        (["7157", "100", "1956"], ["TP53|7157", "?|100", "1956"]),
        (["EGFR|1956"], ["EGFR", "1956"]),
        (["?", "?|5", "tp53"], []),
    ],
)
def test_a_gene_answers_to_its_symbol_or_its_number(wanted, found):
    assert members(GENES, wanted) == found


def test_annotation_names_each_set_once_and_the_smallest_first():
    sets = {"broad": ["TP53", "7157", "MET"], "narrow": ["7157"]}
    assert annotate(["TP53|7157", "EGFR"], sets) == {"TP53|7157": ["narrow", "broad"], "EGFR": []}


def test_the_set_is_the_named_one_the_only_one_or_the_papers(tmp_path):
    file = tmp_path / "sets.gmt"
    file.write_text("A\t\tG1\n")
    assert choose_gene_set(file, None, None).genes == ["G1"]
    file.write_text("A\t\tG1\nB\t\tG2\n")
    assert choose_gene_set(file, "B", None).genes == ["G2"]
    with pytest.raises(InputError, match=r"holds 2 sets.*--set-name, such as A, B"):
        choose_gene_set(file, None, None)
    with pytest.raises(InputError, match="has no set 'C'"):
        choose_gene_set(file, "C", None)
    file.write_text("A\t\tG1\nKEGG_PATHWAYS_IN_CANCER\t\tG3\n")
    assert choose_gene_set(file, None, None).genes == ["G3"]


def test_the_default_is_the_data_folders_file(tmp_path):
    assert choose_gene_set(None, None, tmp_path) is None
    with pytest.raises(InputError, match="--set-name needs --gene-set"):
        choose_gene_set(None, "A", tmp_path)
    (tmp_path / "gene_sets").mkdir()
    (tmp_path / DEFAULT_FILES[1]).write_text("KEGG_PATHWAYS_IN_CANCER\t\t7157\n")
    chosen = choose_gene_set(None, None, tmp_path)
    assert (chosen.genes, chosen.asked_for) == (["7157"], False)
    assert "Kanehisa" in chosen.source
