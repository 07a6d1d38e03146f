"""The daily case. Pages call a puzzle a case; the code never does."""
