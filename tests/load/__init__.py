"""Load on the real site, measured against a floor. See docs/benchmarks.md."""
