"""Synthetic Affymetrix chips and their files, for checks, tests and benchmarks."""
