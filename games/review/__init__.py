"""After the match: its log, dice, replay and analysis."""
