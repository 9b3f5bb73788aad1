"""Reaching Ollama, and what it says of its models."""
