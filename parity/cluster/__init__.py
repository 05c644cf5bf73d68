"""Run the commands' work on a Dask cluster."""
