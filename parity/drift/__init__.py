"""How two R installations differ on the same calls. See docs/drift.md."""
