"""The options that `coxnet` and `nested-cv` have in common."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from parity.commands.run.shared import Ties, TiesOption
from parity.commands.shared import Seed, takes_options

if TYPE_CHECKING:
    from parity.cohorts.settings import Model


class Choice(StrEnum):
    MIN = "min"
    ONE_SE = "1se"


class Measure(StrEnum):
    DEVIANCE = "deviance"
    CONCORDANCE = "concordance"


@dataclass(frozen=True)
class CoxnetOptions:
    """Each field is an option."""

    alpha: Annotated[float, typer.Option(min=0, max=1, help="1 is the lasso, and 0 is ridge.")] = 1
    ties: TiesOption = Ties.BRESLOW
    measure: Annotated[Measure, typer.Option(help="What cross-validation scores.")] = (
        Measure.DEVIANCE
    )
    choose: Annotated[Choice, typer.Option(help="lambda_min or lambda_1se.")] = Choice.MIN
    seed: Seed = 1

    @property
    def model(self) -> "Model":
        from parity.cohorts.settings import Model

        return Model(alpha=self.alpha, ties=self.ties.value)

    @property
    def tuning(self) -> dict[str, object]:
        return {"choose": self.choose.value, "measure": self.measure.value, "seed": self.seed}


takes_coxnet_options = takes_options("fit", CoxnetOptions)
