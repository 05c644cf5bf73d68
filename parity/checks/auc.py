"""`roc_auc` against pROC."""

from collections.abc import Iterator

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(key="auc", text="The AUC equals pROC's, in a direction that never flips.")


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        # One of the two is below a half, where pROC would flip by default.
        for name, score in [("AUC", subject.score), ("AUC, score reversed", -subject.score)]:
            trial.compare("metric", name, *trial.both("roc_auc", label, score))

    if subject.has_survival:
        time, event = subject.outcome
        label = (event == 1) & (time.rank() <= len(time) / 2)
        yield Case("roc_auc", "one gene against early death", (REQUIREMENT,), run)
