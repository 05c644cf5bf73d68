"""Checks that both backends apply to their arguments before any work is done."""
