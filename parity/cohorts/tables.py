"""The name under which the studies import the clinical reader."""

from parity.readers import read_clinical

__all__ = ["read_clinical"]
