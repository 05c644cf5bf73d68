"""Tian (2015): subtype-specific prognostic genes in lung cancer, and whether they transfer."""
