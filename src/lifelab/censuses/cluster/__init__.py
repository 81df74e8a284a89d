"""The census on a Dask cluster."""
