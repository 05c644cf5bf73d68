"""How the checks treat one cohort: the `checks` key of its description."""

from typing import Annotated, Literal

from pydantic import Field

from parity.cohorts.section import Section
from python_impl.inputs.folds import MIN_FOLDS


class Model(Section):
    """One penalised model. The cohort's weights, offset, strata and start times always apply."""

    alpha: float = Field(default=1.0, ge=0, le=1)
    ties: Literal["breslow", "efron"] = "breslow"
    standardize: bool = True
    penalty_factor: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=True)]] = Field(default={})
    """By gene name. Other genes have 1."""

    @property
    def name(self) -> str:
        kind = {1.0: "lasso", 0.0: "ridge"}.get(self.alpha, f"elastic net {self.alpha:g}")
        traits = {
            "Efron ties": self.ties == "efron",
            "unscaled": not self.standardize,
            "penalty factors": self.penalty_factor,
        }
        return ", ".join([kind, *(trait for trait, applies in traits.items() if applies)])


class CheckSettings(Section):
    models: list[Model] = Field(default=[Model()], min_length=1)
    """The paths that are checked. The first is cross-validated too."""
    matched_penalties: int = Field(default=30, ge=5, le=100)
    """How many of a path's 100 penalties R computes at a tight threshold."""
    folds: int = Field(default=10, ge=MIN_FOLDS)
    nested_penalties: int | None = Field(default=None, ge=5, le=100)
    """Also check nested cross-validation of the first model, on this many penalties."""
    thorough: bool = False
    """Also cross-validate every model, by concordance, and as users call R. Slow on many genes."""
    cox_genes: list[str] = Field(default=[])
    """For the plain Cox model; the first is the metrics' risk score. By default, those of widest
    range."""
    methods: list[str] = Field(default=[])
    """Check only these methods. By default, all that apply."""

    def allows(self, method: str) -> bool:
        return not self.methods or method in self.methods
