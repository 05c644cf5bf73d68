"""The known causes of a difference. Each is tested by doing the method that way on purpose.

Where two causes would give the same answer, the one that is registered first is named.
"""

# isort: off
from parity.audit.experiments.registry import CAUSES, Guess, Scene, guesses
from parity.audit.experiments import outcome, penalty, resampling, expression, metrics, generic

__all__ = [
    "CAUSES",
    "Guess",
    "Scene",
    "expression",
    "generic",
    "guesses",
    "metrics",
    "outcome",
    "penalty",
    "resampling",
]
