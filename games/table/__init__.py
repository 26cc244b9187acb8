"""A table changes only through `door.apply_command`."""
