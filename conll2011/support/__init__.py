"""Infrastructure that the commands of all four packages share: CLI, files, plugins and fingerprints."""
