"""From Affymetrix CEL files to expression values: the readers, RMA and GCRMA."""
