from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import BAR, OFF
from games.rules.match import LENGTHS, Opening, Phase
from games.rules.position import pips
from tests.games.selfplay import Sitting


def check_turn(before, after):
    old, new = before.position, after.seen_by(before.mover)
    new.check()
    rolled = sum(before.dice) * (2 if before.dice[0] == before.dice[1] else 1)
    assert 0 <= pips(old.mover) - pips(new.mover) <= rolled
    assert new.opponent[OFF] == old.opponent[OFF]
    for point in range(1, BAR):
        assert new.opponent[point] == old.opponent[point] or old.opponent[point] == 1
    if new.mover[OFF] > old.mover[OFF]:
        assert not any(new.mover[7:])
    assert after.turn == before.turn + 1
    assert (after.result is not None) == new.is_won
    assert sum(after.score) - sum(before.score) in ((1, 2) if new.is_won else (0,))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(), st.sampled_from(LENGTHS), st.sampled_from(Opening), st.integers(1, 25))
def test_random_matches_keep_every_invariant_and_end(seed, length, opening, max_games):
    sitting = Sitting(seed, length=length, opening=opening, max_games=max_games)
    while sitting.match.phase != Phase.OVER:
        check_turn(sitting.roll(), sitting.play().match)
    match = sitting.match
    assert min(match.score) < length
    assert max(match.score) in (length, length + 1) or match.game == max_games
    assert match.game <= min(max_games, 2 * length - 1)
