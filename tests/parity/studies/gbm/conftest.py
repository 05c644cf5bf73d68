import numpy as np
import pandas as pd
import pytest

from parity.studies.gbm.inputs import Samples


@pytest.fixture(scope="session")
def make_samples():
    def make(patients, genes, effect, seed=0):
        """Deaths only. The first gene shortens life."""
        random = np.random.default_rng(seed)
        x = pd.DataFrame(random.standard_normal((patients, genes))).add_prefix("G")
        time = 1 + 400 * random.exponential(size=patients) / np.exp(effect * x["G0"])
        return Samples(x, time.round(), time > 0, pd.Series(np.arange(patients)))

    return make
