"""The stages of a case: need, access, retrieve, rank, select, integrate and materialize, with their helpers."""
