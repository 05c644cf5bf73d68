"""Ports to the Python ecosystem. Each file stands alone, and runs where its library is."""
