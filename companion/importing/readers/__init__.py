"""One reader for each format. Each turns a file into entries, and says what it skipped."""
