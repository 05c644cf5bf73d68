"""Building blocks that several methods share, or that R's conventions dictate."""
