"""Repeat a paper's analysis, with the paper's, R's and Python's numbers side by side."""
