"""Kim and Bredel (2013): 1-NN and nested Coxnet on glioblastoma. The manual is study-gbm.md."""
