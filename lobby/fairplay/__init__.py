"""Flags for staff on players who play as well as the engine."""
