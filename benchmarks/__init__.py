"""Measurements through the product's own path. Run each as `python -m benchmarks.NAME`."""
