"""One turn's analysis. Turns are independent, so a task can store each and resume anywhere."""

from collections.abc import Sequence
from typing import TypedDict

from games.analysis.luck import luck
from games.analysis.valuing import Valued, value_plays
from games.bot.equity import Outcomes, outcomes
from games.log import By, ReplayedTurn
from games.rules import Play, Position, Step, legal_plays, play_steps
from games.rules.match import Match, Opening

SHOWN_ALTERNATIVES = 5
DECIMALS = 5


class Alternative(TypedDict):
    """One way to play a roll."""

    steps: list[list[int]]
    chance: float  # The mover's chance of the match after it.
    loss: float  # Equity given up against the best play, where a plain game is worth ±1.
    searched: bool  # False where the play was too far ahead or behind to need a search.
    played: bool


class TurnAnalysis(TypedDict):
    """Plain JSON. Chances run from 0 to 1."""

    number: int  # As in ReplayedTurn: from 1, through the whole match.
    game: int
    seat: int
    chance: float  # Seat 0's chance of the match after this turn.
    luck: float  # The match chance that the roll gave the mover, against an average roll.
    loss: float  # The equity that the play gave up.
    cost: float  # The same in match chance.
    counts: bool  # Whether it is part of the mover's error rate.
    alternatives: list[Alternative]  # Best first, with the played one; empty with no choice.


def analyse_turn(replayed: ReplayedTurn) -> TurnAnalysis:
    """Analyse one turn of `games.log.replay`."""
    match, turn = replayed.before, replayed.turn
    worth = _worth(match)
    plays = legal_plays(match.position, turn.dice)
    played = None if turn.steps is None else play_steps(match.position, turn.dice, turn.steps)
    ranking = _ranking(match, plays or [Play((), match.position)], played)
    best = ranking[0]
    # A roll that was never played is taken at its best, so that it costs nothing.
    made = next((entry for entry in ranking if entry["played"]), best)
    had_choice = len(plays) > 1
    is_opening_throw = match.opening == Opening.COMBINED and replayed.number_in_game == 1
    return TurnAnalysis(
        number=replayed.number,
        game=replayed.game,
        seat=turn.seat,
        chance=round(1 - made["chance"] if turn.seat else made["chance"], DECIMALS),
        luck=round(luck(match.position, turn.dice, worth, doubles=not is_opening_throw), DECIMALS),
        loss=made["loss"],
        cost=round(best["chance"] - made["chance"], DECIMALS),
        counts=had_choice and played is not None and turn.by != By.CLOCK,
        alternatives=ranking if had_choice else [],
    )


def judge_attempt(
    replayed: ReplayedTurn, analysis: TurnAnalysis, steps: Sequence[Step]
) -> Alternative:
    """Judge a "try again" against the turn's stored analysis. Raises IllegalPlay.

    A listed play, in any spelling, gets its listed figures; no play gets a loss below zero.
    """
    match, dice = replayed.before, replayed.turn.dice
    attempt = play_steps(match.position, dice, steps)
    listed = {_result(replayed, entry): entry for entry in analysis["alternatives"]}
    if attempt.after in listed:
        return listed[attempt.after]
    plays = legal_plays(match.position, dice)
    if not listed:
        return _ranking(match, plays or [attempt], attempt)[0]
    best, worth = next(iter(listed)), _worth(match)
    valued = value_plays(match.position, plays, worth, {attempt.after, best})
    by_result = {entry.play.after: entry for entry in valued}
    found = by_result[attempt.after]
    loss = max(0.0, by_result[best].equity - found.equity)
    chance = listed[best]["chance"] - loss * (worth.win - worth.lose) / 2
    return _alternative(attempt, max(0.0, chance), loss, searched=found.searched, played=False)


def _ranking(match: Match, plays: list[Play], played: Play | None) -> list[Alternative]:
    worth = _worth(match)
    tried = [played.after] if played else []
    valued = value_plays(match.position, plays, worth, tried)

    def describe(entry: Valued) -> Alternative:
        is_played = entry.play.after in tried
        return _alternative(
            played if played and is_played else entry.play,
            worth.chance_at(entry.equity),
            valued[0].equity - entry.equity,
            searched=entry.searched,
            played=is_played,
        )

    ranking = enumerate(map(describe, valued))
    return [entry for place, entry in ranking if place < SHOWN_ALTERNATIVES or entry["played"]]


def _alternative(
    play: Play, chance: float, loss: float, *, searched: bool, played: bool
) -> Alternative:
    return Alternative(
        steps=[list(step) for step in play.steps],
        chance=round(chance, DECIMALS),
        loss=round(loss, DECIMALS),
        searched=searched,
        played=played,
    )


def _result(replayed: ReplayedTurn, alternative: Alternative) -> Position:
    steps = [(source, target) for source, target in alternative["steps"]]
    return play_steps(replayed.before.position, replayed.turn.dice, steps).after


def _worth(match: Match) -> Outcomes:
    return outcomes(match.away(match.mover), match.opening)
