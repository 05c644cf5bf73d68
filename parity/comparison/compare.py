"""The error between two outputs, value by value."""

from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from python_impl.inputs.tables import Data

# "mixed" is absolute below 1 and relative above. "log" is mixed on the logs, for p-values.
Scale: TypeAlias = Literal["absolute", "relative", "mixed", "log"]


def differences(ours: Data, theirs: Data, scale: Scale) -> tuple[Data, str]:
    """Errors with the reference's labels, or else a sentence on why the two do not line up."""
    labelled = isinstance(theirs, pd.Series | pd.DataFrame)
    if np.shape(ours) != np.shape(theirs):
        return None, f"shape {np.shape(ours)} against {np.shape(theirs)}"
    if labelled:
        if not isinstance(ours, type(theirs)):
            return None, "the labels are missing"
        for axis, (own, wanted) in enumerate(zip(ours.axes, theirs.axes, strict=True)):
            if not own.equals(wanted):
                if len(absent := wanted.difference(own)):
                    return None, f"'{absent[0]}' is missing"
                ours = ours.reindex(wanted, axis=axis)
    a, b = np.atleast_1d(np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float))
    with np.errstate(all="ignore"):
        if scale == "log":
            a, b = np.log(a), np.log(b)
        errors = np.abs(a - b)
        if scale != "absolute":
            errors /= np.abs(b) if scale == "relative" else np.maximum(np.abs(b), 1)
    errors[np.isnan(errors)] = np.inf
    errors[(a == b) | (np.isnan(a) & np.isnan(b))] = 0
    return (type(theirs)(errors, *theirs.axes, copy=False) if labelled else errors), ""
