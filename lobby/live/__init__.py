"""The lobby's live list."""
