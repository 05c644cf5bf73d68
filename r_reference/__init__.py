"""The same functions as `python_impl`, computed by R."""
