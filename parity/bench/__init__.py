"""Time Python beside R and the Python peers, in one run."""
