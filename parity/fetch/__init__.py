"""Download the papers' full cohorts into the user's cache."""

from parity.fetch.download import fetch_file
from parity.fetch.sources import Source, sources
from parity.fetch.store import data_folder, fetched_folder

__all__ = ["Source", "data_folder", "fetch_file", "fetched_folder", "sources"]
