"""The base of every section of a cohort file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A misspelt key is refused, since ignoring it would silently change the cohort."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)
