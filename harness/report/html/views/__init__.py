"""Build the report's lists of passages. To add one, write its module and list it in `registry.py`."""
