"""The pretrained encoders of the shipped models. This module imports no runtime."""

MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_L12 = "sentence-transformers/all-MiniLM-L12-v2"
ROBERTA = "FacebookAI/roberta-base"

REVISIONS = {
    MPNET: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MINILM_L12: "a50ef00143b4d5391434df20ae11632588ac25be",
    ROBERTA: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}
"""Pinned, because the shipped models were fitted to these weights."""
