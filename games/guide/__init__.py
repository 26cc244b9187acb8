"""The public rules guide: its sections, diagrams, exercises and glossary."""
