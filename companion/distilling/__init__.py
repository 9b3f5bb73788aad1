"""Having the model write artifacts, claims, digests and nominations."""
