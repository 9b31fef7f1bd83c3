"""English grammar for taggers and readings: word classes, phrases and number."""
