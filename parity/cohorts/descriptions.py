"""The keys that describe a cohort in TOML. docs/cohorts.md is their manual."""

import re
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from parity.cohorts.section import Section
from parity.cohorts.settings import CheckSettings

Scale = Literal["log", "linear", "counts", "log_counts"]
COUNT_SCALES = ("counts", "log_counts")
Needs = Literal["survival", "counts", "expression"] | None
Share = Annotated[float, Field(ge=0, le=1)]
# One string may stand for a list of one.
Texts = Annotated[
    list[str], BeforeValidator(lambda given: given if isinstance(given, list) else [given])
]


class Description(Section):
    title: str = ""
    credit: str = ""
    checks: CheckSettings = CheckSettings()

    @property
    def has_survival(self) -> bool:
        return False

    @property
    def has_counts(self) -> bool:
        return False


class SurvivalRecipe(Section):
    patients: int
    genes: int
    effects: list[float] = Field(default=[0.8, -0.7, 0.6, -0.5])
    """Log hazard ratios per standard deviation, of the first gene of each of the first blocks."""
    subtype_effects: list[float] = Field(default=[])
    """If given, the last 30% of the patients are a second subtype, with these effects instead."""
    block_size: int = 1
    correlation: Share = 0.0
    """Between genes of one block."""
    censored: Share = 0.3
    visit_days: int | None = None
    """Times are rounded up to visits this far apart, which ties them."""
    days_per_unit: float = 1.0
    features: list[
        Literal["unrounded", "degenerate", "separable", "weights", "offset", "strata", "start"]
    ] = Field(default=[])


class CountRecipe(Section):
    samples: int
    genes: int
    median_count: float
    dispersion: float
    """The squared biological coefficient of variation."""
    features: list[Literal["groups", "fractional"]] = Field(default=[])


class SyntheticDescription(Description):
    seed: int
    survival: SurvivalRecipe | None = None
    counts: CountRecipe | None = None

    @property
    def has_survival(self) -> bool:
        return self.survival is not None

    @property
    def has_counts(self) -> bool:
        return self.counts is not None


class OriginalDescription(Description):
    tables: dict[str, str]
    """File names, under the keys by which the check asks for them."""
    samples: int
    genes: int
    events: int | None = None


class FileDescription(Description):
    """A cohort in files. What is left empty is found out from them."""

    finds_by_itself: ClassVar[bool] = False
    """Nothing may be assumed, not even a documented default."""

    expression: Texts = Field(min_length=1)
    scale: Scale | None = None
    samples_in: Literal["columns", "rows"] | None = None
    missing: Literal["refuse", "drop_genes"] = "refuse"
    repeated: Literal["refuse", "highest"] = "refuse"
    doubtful: Literal["refuse", "drop", "keep"] = "refuse"

    clinical: Texts = Field(default=[])
    id_column: str | None = None
    id_length: int | None = Field(default=None, ge=1)
    id_suffix: str = ""
    design: Texts = Field(default=[])

    time: Texts = Field(default=[])
    event: str | None = None
    dead: Texts = Field(default=[])
    alive: Texts = Field(default=[])
    sample_pattern: re.Pattern[str] | None = None
    keep: dict[str, Texts] = Field(default={})
    patient: str | None = None
    subtype: str | None = None
    one_per_patient: bool = True
    min_cpm: float = Field(default=0.0, ge=0)
    min_share: Share = 0.0

    @property
    def has_survival(self) -> bool:
        return bool(self.time)

    @property
    def has_counts(self) -> bool:
        return self.scale in COUNT_SCALES

    @property
    def seeks_survival(self) -> bool:
        return self.has_survival

    @property
    def needs_survival(self) -> bool:
        return self.has_survival

    @property
    def needs_counts(self) -> bool:
        return bool(self.design)

    @property
    def needs_expression(self) -> bool:
        return False

    @property
    def files(self) -> list[str]:
        return [*self.expression, *self.clinical]

    def option(self, key: str, value: str) -> str:
        """How the user would set that key, for a message."""
        return f'{key} = "{value}"'


class RealDescription(FileDescription):
    """In TOML."""

    scale: Scale

    @model_validator(mode="after")
    def _refuse_keys_without_effect(self) -> Self:
        needs = [
            ("key 'clinical'", self.clinical, "time design id_column id_length id_suffix"),
            ("key 'event'", self.event, "time"),
            ("key 'time'", self.time, "event dead alive sample_pattern keep patient"),
            ("key 'time'", self.time, "subtype one_per_patient min_cpm min_share"),
            ('scale = "counts"', self.has_counts, "design min_cpm min_share"),
        ]
        for need, is_met, keys in needs:
            if not is_met and (given := self.model_fields_set.intersection(keys.split())):
                raise ValueError(f"key '{min(given)}' needs {need}")
        if not (self.has_survival or self.has_counts):
            raise ValueError("nothing to check: give 'time' and 'event', or scale = \"counts\"")
        if both := set(self.dead) & set(self.alive):
            raise ValueError(f"'{min(both)}' is in both 'dead' and 'alive'")
        return self


class BareDescription(FileDescription):
    """From a command's options."""

    finds_by_itself = True
    needs: Needs = None
    outcome_is_expected: bool = False

    @property
    def seeks_survival(self) -> bool:
        return self.needs in (None, "survival")

    @property
    def needs_survival(self) -> bool:
        return self.needs == "survival" or (self.needs is None and self.outcome_is_expected)

    @property
    def needs_counts(self) -> bool:
        return self.needs == "counts" or bool(self.design)

    @property
    def needs_expression(self) -> bool:
        return self.needs == "expression"

    def option(self, key: str, value: str) -> str:
        return f"--{key.replace('_', '-')} {value}"
