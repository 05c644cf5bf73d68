import pytest

from parity.audit.ecosystem import write_ecosystem
from parity.audit.methods import METHODS
from parity.audit.port import open_port
from parity.audit.proof.faults import TEXTBOOK, all_faults, hunt
from parity.audit.proof.page import Proof, write_proof
from parity.audit.proof.seeds import proof_specs
from parity.audit.run import audit_port
from parity.comparison.evidence import Outcome, Verdict

# One cohort on which each fault shows. The published proof uses them all.
BY_METHOD = {
    "nested_cv_coxnet": "censored",
    **dict.fromkeys(["fit_cox_tgdr", "cv_cox_tgdr", "cox_filter"], "subtypes"),
    **dict.fromkeys([m for m in METHODS if m.endswith(("survival", "similarity"))], "counting"),
    **dict.fromkeys(["voom", "moderated_t", "tmm_factors", "quantile_normalize"], "counts"),
    **dict.fromkeys(["scale_genes", "integrative_correlation"], "degenerate"),
    "median_patient_survival": "wide",
}
BY_WORD = {"start time": "counting", "offset": "clinical", "sample weights": "clinical"}


def cohort_for(fault):
    named = [cohort for word, cohort in BY_WORD.items() if word in fault.text]
    return named[0] if named else BY_METHOD.get(fault.method, "ties_days")


def test_the_faults_cover_every_method():
    faults = all_faults()
    assert len(faults) >= 30
    assert {fault.method for fault in faults} == set(METHODS)


@pytest.mark.parametrize("fault", all_faults(), ids=lambda fault: f"{fault.method}: {fault.text}")
def test_a_wrong_port_is_caught_and_gets_no_other_cause(fault, recorded):
    found = hunt(fault, recorded(cohort_for(fault)))
    assert found.is_caught
    assert found.causes == ([fault.cause] if fault.cause else [])


@pytest.mark.parametrize("path", TEXTBOOK, ids=lambda path: path.stem)
def test_the_correct_ports_agree(path, recorded):
    cohorts = {"ties_days", "clinical", *BY_METHOD.values()} - {"wide"}
    with open_port(str(path)) as port:
        reports = [audit_port(port, recorded(name), command="", shrinks=False) for name in cohorts]
    checks = [check for report in reports for check in report.checks]
    assert {check.verdict for check in checks} == {Verdict.AGREE, Verdict.NOT_RUN}
    agreeing = {check.method for check in checks if check.verdict == Verdict.AGREE}
    assert agreeing == {function.method.name for function in port.functions}


def test_each_seed_draws_other_cohorts():
    hashes = {proof_specs(seed)[1].load().summary.hashes["input"] for seed in range(3)}
    assert len(hashes) == 3


def test_the_pages_say_what_was_found(recorded, tmp_path):
    battery = recorded("ties_days")
    caught = hunt(all_faults()[-1], battery)
    with open_port(str(TEXTBOOK[1]), ("roc_auc",)) as port:
        correct = audit_port(port, battery, command="", shrinks=False)
    assert correct.outcome == Outcome.HOLDS
    assert Proof([caught], [[("textbook", correct)]]).holds
    flagged = Proof([caught], [[("textbook", correct), ("other", caught.report)]])
    assert not flagged.holds
    write_proof(flagged, tmp_path, "survparity faults")
    assert "1 of 1 wrong ports are caught" in (tmp_path / "report.md").read_text("utf-8")
    assert "over 1 seed, 4 are flagged" in (tmp_path / "report.md").read_text("utf-8")

    write_ecosystem({"numpy": caught.report}, tmp_path, "survparity ecosystem")
    page = (tmp_path / "report.md").read_text("utf-8")
    assert f"numpy {caught.report.audit.versions['numpy']}" in page
    assert "tied scores counted as right" in page
