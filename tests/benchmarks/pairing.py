"""CPU for pairing a round of a Swiss tournament, with random results."""

import argparse
import random

from lobby.tournaments.rules import swiss
from tests.benchmarks.figures import cpu_line, timed
from tests.lobby.tournaments.simulation import swiss_rounds


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=128)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    for rounds in (swiss.rounds_for(options.players), swiss.most_rounds(options.players)):
        tournament = swiss_rounds(options.players, rounds, random.Random(options.seed))
        print(cpu_line(f"{rounds} rounds", [timed(next, tournament)[1] for _ in range(rounds)]))


if __name__ == "__main__":
    main()
