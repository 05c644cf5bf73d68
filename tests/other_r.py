"""A second R installation, for the tests that need glmnet 5.0."""

import os

import pytest

OTHER_R_HOME = os.environ.get("SURVPARITY_OTHER_R_HOME", "")
needs_other_r = pytest.mark.skipif(
    not OTHER_R_HOME, reason="Not run: SURVPARITY_OTHER_R_HOME names no R with glmnet 5.0"
)
