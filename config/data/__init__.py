"""Backing an embedded site up, and moving it into PostgreSQL."""
