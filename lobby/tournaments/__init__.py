"""Knockout and Swiss tournaments, which run themselves."""
