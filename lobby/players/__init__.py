"""Profiles, the leaderboard, friends and who is online."""
