"""The window. It sees `Companion` and plain frozen values, and never calls either on the GUI thread."""
