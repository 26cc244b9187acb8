"""The tavla bot. It sees a position, a roll and the score, and never the dice secret."""

from games.bot.choice import LEVELS, choose_play
from games.bot.evaluator import EvaluatorUnavailable

__all__ = ["LEVELS", "EvaluatorUnavailable", "choose_play"]
