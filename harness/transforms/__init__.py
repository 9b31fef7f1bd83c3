"""Transforms, which edit the layers of a corpus before resolution. One module each."""
