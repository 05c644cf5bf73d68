"""The gradient ascent behind TGDR."""
