"""The Newton solver behind Coxnet and the plain Cox fit. Genes are rows throughout."""
