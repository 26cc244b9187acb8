"""Processes: Daphne, and in the embedded shape a Celery worker beside it."""
