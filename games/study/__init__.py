"""Getting better: progress, drills, the daily problem, the coach and the analysis board."""
