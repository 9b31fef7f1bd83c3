"""Speed, as ratios between whole processes measured side by side in one run."""
