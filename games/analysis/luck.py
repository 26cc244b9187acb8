"""How much better a roll was than the average roll."""

from itertools import combinations_with_replacement

from games.bot.equity import Outcomes
from games.bot.evaluator import evaluator
from games.rules import Dice, Position, legal_plays

# Each roll, smaller die first, and in how many of the 36 ways it falls.
WAYS = {(a, b): 1 if a == b else 2 for a, b in combinations_with_replacement(range(1, 7), 2)}


def luck(position: Position, dice: Dice, worth: Outcomes, *, doubles: bool = True) -> float:
    """The match chance that the roll gave the mover. It averages exactly zero over the rolls.

    `doubles` is false for a combined opening, where none can fall.
    """
    ways = {roll: n for roll, n in WAYS.items() if doubles or roll[0] != roll[1]}
    chances = {roll: _best_chance(position, roll, worth) for roll in ways}
    average = sum(chances[roll] * n for roll, n in ways.items()) / sum(ways.values())
    return chances[min(dice), max(dice)] - average


def _best_chance(position: Position, dice: Dice, worth: Outcomes) -> float:
    judge = evaluator()
    results = [play.after for play in legal_plays(position, dice)] or [position]
    return max(worth.match_chance(judge.chances(position, after)) for after in results)
