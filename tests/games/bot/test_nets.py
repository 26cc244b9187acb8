import random
from functools import cache
from itertools import product

import numpy as np
import pytest

from games.bot import LEVELS, choose_play, play_for
from games.bot.choice import rank
from games.bot.decision import Decision, Depth
from games.bot.equity import SINGLE_GAME, outcomes
from games.bot.evaluator import evaluator
from games.bot.nets import weights
from games.bot.nets.plays import list_plays
from games.bot.nets.states import CLIMBS, pass_on, result
from games.rules import OFF, VARIANTS, Climb, Play, Position, ToPlay, legal_plays
from games.rules.match import Match, Phase
from games.rules.position import side_of
from games.rules.turns import WAYS
from tests.games.bot.turns import assert_goes_on_alike, board_of, lawful_plays, state_of, turns
from tests.games.selfplay import decisions

HAPIS, GULBAHAR = VARIANTS["hapis"], VARIANTS["gulbahar"]
both_games = pytest.mark.parametrize("variant", CLIMBS)


@both_games
def test_a_batch_has_the_legal_plays_and_goes_on_as_a_match_does(variant):
    matches, climbs = turns(variant), CLIMBS[variant]
    states = np.array([state_of(match) for match in matches]).T
    dice = np.array([(m.to_play[0], m.to_play[-1], len(m.to_play)) for m in matches]).T
    plays = list_plays(states, *dice, climbs)
    after = plays.made(states, climbs)
    following = np.zeros_like(after)
    points, again = result(after), pass_on(after, plays.played, following)
    for origin, match in enumerate(matches):
        own, lawful = np.flatnonzero(plays.origin == origin), lawful_plays(match)
        assert {board_of(after[:, n]) for n in own} == set(lawful)
        n = own[origin % len(own)]
        steps = lawful[board_of(after[:, n])]
        assert_goes_on_alike(match, steps, points[n], again[n], following[:, n])


def searched_by_hand(match, play):
    """The mover's match chance after a play, by the search's definition and games.rules alone."""
    then = match.play(play.steps)
    if then.result:
        return Decision.of(match).worth.match_chance(rank(Decision.of(match), [play])[0].chances)

    def best(turn):
        decision = Decision.of(turn)
        return max(rank(decision, decision.plays()), key=lambda entry: entry.equity)

    if then.phase == Phase.MOVE:
        chance = searched_by_hand(then, best(then).play)
    else:
        worth = outcomes(then.away(then.mover), then.opening, then.variant)
        rolled = (n * worth.match_chance(best(then.roll(dice)).chances) for dice, n in WAYS.items())
        chance = sum(rolled) / 36
    return chance if then.mover == match.mover else 1 - chance


@both_games
def test_the_search_plays_out_what_is_owed_and_then_the_next_roll(variant, monkeypatch):
    monkeypatch.setattr(Decision, "judged_as", variant)  # Even in a race.
    matches = turns(variant)[-150:]
    climbing = [match for match in matches if match.climb][::12]
    assert bool(climbing) == CLIMBS[variant]
    for match in [*matches[5::50], *climbing]:
        match = match._replace(score=(3, 1))
        decision = Decision.of(match)
        for play, chances, _ in rank(decision, decision.plays()[:2], Depth.SEARCH):
            expected = searched_by_hand(match, play)
            assert decision.worth.match_chance(chances) == pytest.approx(expected, abs=1e-4)


@cache
def exact_chance(match):
    """The mover's chance of a bear-off, by trying everything on both sides."""
    if match.phase == Phase.ROLL:
        return sum(n * exact_chance(match.roll(dice)) for dice, n in WAYS.items()) / 36
    return max(exact_after(match, play) for play in Decision.of(match).plays())


def exact_after(match, play):
    then = match.play(play.steps)
    if then.result:
        return 1
    chance = exact_chance(then._replace(turn=1, mover=0, rolls=(9, 9)))
    return chance if then.mover == match.mover else 1 - chance


@both_games
@pytest.mark.parametrize("dice", [(2, 1), (1, 1), (5, 3)])
def test_a_bear_off_agrees_with_trying_everything(variant, dice):
    position = Position(side_of({6: 1, 4: 1, 1: 2}), side_of({5: 1, 2: 2}))
    match = Match(1, phase=Phase.ROLL, position=position, variant=variant, rolls=(9, 9)).roll(dice)
    decision = Decision.of(match)
    for play, chances, _ in rank(decision, decision.plays()):
        assert chances == pytest.approx((exact_after(match, play), 0, 0), abs=2e-3)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("level", ["strong", "master"])
@pytest.mark.parametrize(("mine", "theirs"), [({6: 4, 2: 9}, {1: 1}), ({3: 1, 2: 2}, {12: 14})])
def test_the_bot_bears_off_when_the_result_is_certain(variant, level, mine, theirs):
    position = Position(side_of(mine), side_of(theirs))
    plays = legal_plays(position, (2, 1), variant)
    play = choose_play(position, (2, 1), variant=variant, level=level)
    assert play.after.mover[OFF] == max(other.after.mover[OFF] for other in plays)


@both_games
@pytest.mark.parametrize("level", ["strong", "master"])
@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "away", "off"),
    [
        ({6: 1, 5: 1, 4: 3, 3: 1, 2: 1, 1: 1}, {10: 4, 8: 1, 7: 1, 6: 3, 4: 3, 3: 3}, (4, 1), 5, 2),
        ({4: 2, 3: 1, 2: 4, 1: 1}, {11: 3, 9: 1, 8: 2, 6: 2, 4: 4, 3: 3}, (3, 1), 5, 2),
        ({6: 1, 5: 1, 3: 4}, {12: 3, 5: 4, 4: 3, 3: 1, 2: 2, 1: 2}, (5, 2), 5, 1),
        ({6: 1, 4: 3, 3: 2, 2: 2}, {12: 2, 11: 3, 10: 3, 6: 1, 5: 3, 4: 1, 3: 2}, (5, 1), 1, 1),
    ],
)
def test_the_bot_bears_off_in_races_that_people_reach(
    variant, level, mine, theirs, dice, away, off
):
    position = Position(side_of(mine), side_of(theirs))
    play = choose_play(position, dice, variant=variant, level=level, away=(away, away))
    assert play.after.mover[OFF] - position.mover[OFF] == off


@both_games
def test_the_bot_saves_a_mars_with_its_last_roll(variant):
    position = Position(side_of({7: 1, 6: 10, 2: 4}), side_of({1: 2}))
    assert choose_play(position, (5, 2), variant=variant).after.mover[OFF] == 1


@pytest.mark.parametrize("level", ["strong", "master"])
def test_the_bot_pins_the_mother_and_does_not_leave_its_own(level):
    hunting = HAPIS.board({6: 1, 12: 14}, {1: 1, 15: 14})
    assert choose_play(hunting, (4, 1), variant="hapis", level=level).after.pinned == ((), (24,))
    hunted = HAPIS.board({24: 2, 15: 6, 14: 7}, {21: 2, 20: 2, 19: 2, 3: 9})
    assert choose_play(hunted, (2, 1), variant="hapis", level=level).after.mover[24] != 1


def test_a_drawn_game_is_worth_the_score_as_it_stands():
    position = HAPIS.board({24: 1, 4: 14}, {24: 1, 1: 1, 10: 13}, pinned=[24])
    decision = Decision(position, ToPlay((2, 1)), outcomes((1, 4), variant="hapis"), "hapis")
    best = rank(decision, decision.plays())[0]
    assert best.play.after.pinned == ((24,), (24,))
    assert decision.worth.chance_at(best.equity) == pytest.approx(decision.worth.draw)


@both_games
def test_every_level_plays_legally_knowing_only_the_position_and_the_dice(variant):
    for level, match in product(LEVELS, turns(variant)[::40]):
        play = choose_play(match.position, match.to_play, variant=variant, level=level)
        assert play in (legal_plays(match.position, match.to_play, variant) or [None])


def test_what_is_owed_is_guessed_when_it_is_not_given():
    owing = [m for m in turns("gulbahar")[:300] if m.climb and min(m.rolls) > 8]
    clear = [m for m in owing if m.climb.handed_over == (len(m.to_play) < 4)]
    assert any(match.climb.handed_over for match in clear)
    for match in clear:
        away = match.away(match.mover)
        play = choose_play(
            match.position, match.to_play, variant="gulbahar", away=away, level="strong"
        )
        assert (play or Play((), match.position)) == play_for(match, "strong")


@both_games
def test_each_level_gives_up_less_than_the_one_below(variant):
    rng, losses = random.Random(1), dict.fromkeys(LEVELS[:3], 0)
    for match in decisions(1, 80, variant):
        decision = Decision.of(match)
        equities = {play: equity for play, _, equity in rank(decision, decision.plays())}
        for level in losses:
            losses[level] += max(equities.values()) - equities[play_for(match, level, rng)]
    assert losses["beginner"] > 1.5 * losses["casual"] > 100 * losses["strong"]


@both_games
def test_the_score_changes_how_much_is_risked_for_a_mars(variant):
    gains = []
    for match in decisions(3, 100, variant):
        bold, wary = (
            Decision.of(match)._replace(worth=outcomes(away, variant=variant))
            for away in ((2, 1), (1, 2))
        )
        first, second = (rank(decision, decision.plays())[0].chances for decision in (bold, wary))
        gains.append(sum(first[1:]) - sum(second[1:]))
    assert sum(gain > 0.002 for gain in gains) >= 3


@both_games
def test_the_start_is_even_and_the_weights_are_small(variant):
    start = VARIANTS[variant].start
    asked = Decision(start, ToPlay(), SINGLE_GAME, variant), Play((), start)
    assert evaluator(variant).chances([asked], Depth.STATIC)[0].win == pytest.approx(0.49, abs=0.04)
    assert weights.shipped(variant).stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"variant": "nardi"}, "the game is one of"),
        ({"variant": "gulbahar", "climb": Climb((ToPlay((5, 5)),))}, "is not a climb"),
        ({"variant": "hapis", "climb": Climb((ToPlay((3, 1)),))}, "is not a climb"),
    ],
)
def test_bad_arguments_never_reach_a_net(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        choose_play(GULBAHAR.start, (3, 1), **options)
