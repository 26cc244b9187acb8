"""CPU a turn for analysing whole matches between a weak and a strong player."""

import argparse
import statistics
from itertools import islice

from games.analysis import analyse_turn, summarise
from games.log import parse_log, replay
from tests.benchmarks.figures import cpu_line, timed
from tests.games.selfplay import Sitting, bots

LEVELS = ("casual", "strong")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=4)
    parser.add_argument("--turns", type=int, help="analyse at most this many turns of each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    seconds, rests = [], []
    for number in range(options.matches):
        sitting = Sitting(f"{options.seed}:{number}", length=5, choose=bots(*LEVELS))
        log = parse_log(sitting.play_out().log())
        done = [timed(analyse_turn, turn) for turn in islice(replay(log), options.turns)]
        seconds += [cpu for _, cpu in done]
        rests.append(abs(summarise(log, [result for result, _ in done]).rest))
    print(cpu_line("analyse_turn", seconds))
    if not options.turns:
        print(f"match chance that neither luck nor play explains: {statistics.fmean(rests):.3f}")


if __name__ == "__main__":
    main()
