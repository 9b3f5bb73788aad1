"""Making, thinning, restoring, encrypting and rewriting backups."""
