"""How two answers become a verdict: the trial, its tolerances, the judge and the evidence."""
