import pytest

from parity.cohorts import real_specs
from python_impl.inputs.tables import InputError


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tiem": "days"}, "unknown key 'tiem'"),
        ({"toml": "checks = { fold = 3 }"}, "unknown key 'checks.fold'"),
        ({"toml": "checks = { folds = 2 }"}, "key 'checks.folds' is 2"),
        ({"scale": None}, "key 'scale' is required"),
        ({"scale": "tpm"}, "key 'scale' is 'tpm'.*'log', 'linear', 'counts' or"),
        ({"dead": 1}, "key 'dead.0' is 1.*string"),
        ({"sample_pattern": "("}, "key 'sample_pattern'.*regular expression"),
        ({"event": None}, "key 'time' needs key 'event'"),
        ({"clinical": None}, "key 'time' needs key 'clinical'"),
        ({"min_cpm": 1}, "key 'min_cpm' needs scale"),
        ({"time": None, "event": None}, "nothing to check"),
        ({"dead": "0", "alive": "0"}, "'0' is in both"),
    ],
)
def test_a_faulty_key_is_named_with_its_file_and_cohort(load, keys, message):
    with pytest.raises(InputError, match=rf"cohorts\.toml, cohort 'mine': {message}"):
        load(**keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a", "not valid TOML"),
        ("", "describes no cohort"),
        ("scale = 'log'", "key 'scale' must stand under"),
        ("['../a']", "must be named in letters"),
        ("[wide]\nexpression = 'x'\nscale = 'counts'", "synthetic cohort's name"),
        ("[a]\nexpression = 'x.tsv'\nscale = 'counts'", r"none of the cohorts. Looked for x\.tsv"),
    ],
)
def test_a_faulty_cohort_file_is_refused(tmp_path, text, message):
    (tmp_path / "cohorts.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        real_specs(tmp_path)


@pytest.mark.parametrize(("name", "problem"), [(".", "holds none"), ("no", "not an existing")])
def test_a_folder_without_cohorts_says_what_was_looked_for(tmp_path, name, problem):
    with pytest.raises(InputError, match=rf"{problem}.*cohorts\.toml.*tcga_gbm/survival\.tsv\.gz"):
        real_specs(tmp_path / name)


def test_an_absent_built_in_cohort_is_left_out_and_a_partial_one_fails_at_load(tmp_path):
    (tmp_path / "gse50081").mkdir()
    (tmp_path / "gse50081" / "clinical.tsv.gz").touch()
    [spec] = real_specs(tmp_path)
    assert (spec.name, spec.has_survival, spec.has_counts) == ("gse50081", True, False)
    with pytest.raises(InputError, match=r"expression_subset_probes\.tsv\.gz cannot be read"):
        spec.load()


def test_a_users_cohort_is_never_left_out_and_keeps_its_settings(tmp_path):
    (tmp_path / "here.tsv").touch()
    (tmp_path / "cohorts.toml").write_text(
        "[a]\nexpression = 'here.tsv'\nscale = 'counts'\nchecks = { folds = 5 }\n"
        "[b]\nexpression = 'gone.tsv'\nscale = 'counts'\n"
    )
    specs = real_specs(tmp_path)
    assert {spec.name: spec.checks.folds for spec in specs} == {"a": 5, "b": 10}


def test_one_lung_subtype_is_checked_without_the_other(tmp_path):
    (tmp_path / "tcga_lung").mkdir()
    for name in ("clinical.tsv.gz", "lusc_htseq_counts.tsv.gz"):
        (tmp_path / "tcga_lung" / name).touch()
    assert [spec.name for spec in real_specs(tmp_path)] == ["tcga_lusc"]
