"""What the engine's benchmarks share: CPU timing and small statistics."""

import statistics
import time


def timed(function, *args, **kwargs):
    """The call's result and the CPU seconds that it took."""
    started = time.process_time()
    result = function(*args, **kwargs)
    return result, time.process_time() - started


def mean_and_error(values):
    return statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5


def cpu_line(name, seconds):
    mean, error = mean_and_error(seconds)
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    return (
        f"{name:<16} mean {mean * 1000:.2f} ± {error * 1000:.2f} ms"
        f"   p99 {p99 * 1000:.1f} ms   max {max(seconds) * 1000:.1f} ms   n={len(seconds)}"
    )
