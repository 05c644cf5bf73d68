"""What a user of scikit-learn and SciPy would write. These are timed, and not audited."""

import numpy as np
from scipy import ndimage, stats
from sklearn import metrics, neighbors, preprocessing

from python_impl.inputs.tables import Data, Floats


def roc_auc(label: Data, score: Floats) -> float:
    return metrics.roc_auc_score(label, score)


def scale_genes(x: Floats) -> Floats:
    return preprocessing.scale(x)


def nearest_neighbor_survival(x: Floats, time: Floats) -> Floats:
    # The cosine goes through BLAS, and the metric "correlation" does not.
    search = neighbors.NearestNeighbors(n_neighbors=1, metric="cosine")
    return time[search.fit(x - x.mean(axis=1, keepdims=True)).kneighbors()[1][:, 0]]


def running_median(y: Floats) -> Floats:
    return ndimage.median_filter(y, 21)


def prediction_accuracy(time: Floats, predicted: Floats) -> Data:
    return np.abs(time - predicted).mean(), stats.pearsonr(time, predicted)
