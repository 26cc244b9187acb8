"""Whole tournaments on paper, with random results."""

from lobby.tournaments.rules import swiss


def decide(pairing, rng):
    if pairing.is_over:
        return pairing
    side, lost_by = rng.randrange(2), rng.randrange(5)
    points = (5, lost_by) if side == 0 else (lost_by, 5)
    return pairing._replace(is_over=True, winner=pairing.players[side], points=points)


def swiss_rounds(count, rounds, rng, withdrawal_chance=0.0):
    """Yields what had been played, who had left, and the round that was then made."""
    played, withdrawn = [], set()
    while True:
        made = swiss.next_pairings(count, played, rounds=rounds, withdrawn=withdrawn)
        yield list(played), set(withdrawn), made
        if not made:
            return
        withdrawn |= {seed for seed in range(1, count + 1) if rng.random() < withdrawal_chance}
        for pairing in made:
            neither_came = pairing.second and set(pairing.players) <= withdrawn
            played.append(pairing._replace(is_over=True) if neither_came else decide(pairing, rng))
