"""Build the sections of a report. To add one, write its module and list it in `registry.SECTIONS`."""
