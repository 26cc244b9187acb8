"""Each game's evaluator, loaded when it is first needed."""

import threading
from collections.abc import Sequence

from games.bot.batches import batches
from games.bot.decision import Decision, Depth, Evaluator
from games.bot.equity import Chances
from games.rules import DEFAULT_VARIANT, Play


class EvaluatorUnavailable(RuntimeError):
    pass


_loading = threading.Lock()
_loaded: dict[str, Evaluator] = {}


def evaluator(variant: str = DEFAULT_VARIANT) -> Evaluator:
    with _loading:
        if variant not in _loaded:
            try:
                _loaded[variant] = _load(variant)
            except Exception as error:
                name = "bgsage" if variant == "tavla" else f"the net for {variant}"
                raise EvaluatorUnavailable(f"{name} cannot load: {error}") from error
        return _loaded[variant]


def chances_after(plays: Sequence[tuple[Decision, Play]], depth: Depth) -> list[Chances]:
    """The mover's chances after each play, all from one position."""
    judged = []
    for batch in batches(plays):
        judged += evaluator(plays[0][0].judged_as).chances(batch, depth)
    return judged


def _load(variant: str) -> Evaluator:
    # Imported here so that a missing or unsupported build is a message, not an import error.
    if variant == "tavla":
        from games.bot.sage import SageEvaluator

        return SageEvaluator()
    from games.bot.nets.evaluator import NetEvaluator

    return NetEvaluator(variant)
