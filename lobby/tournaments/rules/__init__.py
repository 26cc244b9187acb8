"""Pairing, places and prizes, with no Django. A player is their seed, and 1 is the highest."""
