"""Survival-genomics methods in Python. Samples are rows everywhere."""
