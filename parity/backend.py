"""What an analysis is given, so that it is written once for both packages."""

from types import ModuleType
from typing import TypeAlias

Backend: TypeAlias = ModuleType
"""`python_impl` or `r_reference`."""
