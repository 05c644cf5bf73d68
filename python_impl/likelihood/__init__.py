"""The one Cox partial likelihood: its risk sets, and its value and derivatives."""
