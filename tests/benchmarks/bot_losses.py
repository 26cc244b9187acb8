"""What is at stake in each game's decisions, which sets its grades, and what is lost in races."""

import argparse
import random
from collections import Counter

import numpy as np

from games.analysis.grades import FROM_LOSS, Grade
from games.bot import LEVELS
from games.bot.choice import decide, rank
from games.bot.decision import Decision
from games.bot.equity import SINGLE_GAME
from games.bot.nets.bearoff import BearOff
from games.rules import VARIANTS, Position, ToPlay
from games.rules.position import side_of
from tests.benchmarks.figures import mean_and_error
from tests.games.selfplay import decisions

GRADES = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
# People choose among the plausible plays, so the scale is that of the second to fifth best.
PLAUSIBLE = 5


def plausible_losses(asked):
    rankings = (rank(decision, decision.plays())[:PLAUSIBLE] for decision in asked)
    return np.array([best.equity - other.equity for best, *rest in rankings for other in rest])


def races_for_a_mars(rng, count):
    """Gülbahar, with one side bearing off and the other not yet home, placed at random."""
    for _ in range(count):
        mine = [rng.randint(1, 6) for _ in range(rng.randint(3, 14))]
        outside = rng.randint(1, 8)
        theirs = [rng.randint(1, 6) + 6 * (checker < outside) for checker in range(15)]
        position = Position(side_of(Counter(mine)), side_of(Counter(theirs)))
        dice = ToPlay(sorted(rng.sample(range(1, 7), 2), reverse=True))
        yield Decision(position, dice, SINGLE_GAME, "gulbahar", (9, 9))


def report_races(asked, level):
    """The net plays these, and the bear-off table can judge them. Hapis's races are bgsage's."""
    table, wasted = BearOff(climbs=True), []
    for decision in asked:
        plays = decision.plays()
        boards = np.array([play.after.mover[1:7] for play in plays]).T
        rolls = dict(zip(plays, table.mean_rolls(boards), strict=True))
        wasted.append(rolls[decide(decision, level)] - min(rolls.values()))
    mean, error = mean_and_error(wasted)
    large = np.mean(np.array(wasted) > 0.1)
    print(f"  {level} wastes {mean:.4f} ± {error:.4f} of a roll, and over 0.1 in {large:.1%}")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    for variant in VARIANTS:
        matches = decisions(options.seed, options.decisions, variant)
        asked = [Decision.of(match)._replace(worth=SINGLE_GAME) for match in matches]
        losses = plausible_losses(asked)
        if variant == "tavla":
            shares = [np.mean(losses < FROM_LOSS[variant][grade]) for grade in GRADES]
        alike = ", ".join(f"{loss:.4f}" for loss in np.quantile(losses, shares))
        print(f"{variant}: as many plausible plays are graded as in tavla from {alike}")
    races = list(races_for_a_mars(random.Random(options.seed), options.decisions // 4 + 2))
    print("gulbahar, bearing off for a mars:")
    for level in LEVELS[2:]:
        report_races(races, level)


if __name__ == "__main__":
    main()
