"""Table 2 of Tian (2015): the genes that Cox-filter and TGDR find in simulated survival."""
