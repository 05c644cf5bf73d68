"""Check any R function against any Python function. See docs/own-method.md."""

from parity.pairs.pair import Output, Pair

__all__ = ["Output", "Pair"]
