"""How the methods are compiled and run side by side."""
