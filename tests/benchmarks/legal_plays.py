"""CPU for listing a roll's legal plays, and for its step graph, over real games."""

import argparse
from itertools import islice

from games.rules import legal_plays
from games.rules.graph import step_graph
from tests.benchmarks.figures import cpu_line, timed
from tests.games.selfplay import bots, rolls


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    matches = list(islice(rolls(options.seed, bots("strong")), options.rolls))
    for function in (legal_plays, step_graph):
        seconds = [timed(function, match.position, match.dice)[1] for match in matches]
        print(cpu_line(function.__name__, seconds))


if __name__ == "__main__":
    main()
