"""Explain a resolver's decisions from its trace. Every statement follows from the trace and the settings."""
