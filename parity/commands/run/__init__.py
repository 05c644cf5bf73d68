"""Run a method on your own files: tables, plots and a check against R."""
