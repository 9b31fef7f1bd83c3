"""The experiments other than the coreference one. Each module returns a `tables.StudyReport`."""
