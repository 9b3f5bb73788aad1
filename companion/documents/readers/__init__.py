"""A reader for each kind of file. Each imports its library when it is first used."""
