"""The embedded shape's database backend."""
