"""The only code that speaks to Ollama."""
