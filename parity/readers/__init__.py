"""Read the files that users have. docs/your-data.md lists the formats."""

from parity.readers.clinical import read_clinical
from parity.readers.expression import read_expression
from parity.readers.gmt import read_gmt
from parity.readers.sheet import Sheet

__all__ = ["Sheet", "read_clinical", "read_expression", "read_gmt"]
