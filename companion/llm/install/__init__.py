"""Getting models onto the server."""
