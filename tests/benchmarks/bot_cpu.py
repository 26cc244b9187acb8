"""CPU a decision for each level, and the memory that the evaluator holds, on worker threads."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil

from games.bot import LEVELS, choose_play
from tests.benchmarks.figures import cpu_line
from tests.games.selfplay import decisions


def cpu_seconds(level, match):
    started = time.thread_time()
    choose_play(match.position, match.dice, away=match.away(match.mover), level=level)
    return time.thread_time() - started


def resident_megabytes():
    return psutil.Process().memory_info().rss >> 20


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    matches = decisions(options.seed, options.decisions)
    half = len(matches) // 2
    with ThreadPoolExecutor(options.threads) as pool:
        for level in LEVELS:
            seconds, memory = [], []
            for part in (matches[:half], matches[half:]):
                seconds += pool.map(partial(cpu_seconds, level), part)
                memory.append(resident_megabytes())
            print(f"{cpu_line(level, seconds)}   {memory[0]} MB halfway, {memory[1]} MB at the end")


if __name__ == "__main__":
    main()
