"""Evidence that audits catch wrong ports, name their faults, and leave correct ports alone."""
