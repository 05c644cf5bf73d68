"""Live R, reached through rpy2 in worker processes."""
