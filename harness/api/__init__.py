"""The documented Python calls, one module for each group."""
