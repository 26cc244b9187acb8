"""The Swiss system: everyone plays each round, against someone on the nearest score."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from lobby.tournaments.rules.pairing import Pairing, bye, halvings

# Stands in the graph for the bye, which like any opponent is met once at most.
BYE = 0
NEIGHBOURS = 12

# By pair of seeds, in the order of the standings.
Costs = dict[tuple[int, int], int]


class Standing(NamedTuple):
    seed: int
    wins: int
    losses: int
    opponents_wins: int
    margin: int


def most_rounds(count: int) -> int:
    """Up to here a new opponent can always be found for everyone, by Dirac's theorem."""
    return (count + 1) // 2


def rounds_for(count: int, chosen: int | None = None) -> int:
    return min(chosen or halvings(count), most_rounds(count))


def standings(count: int, pairings: Sequence[Pairing]) -> list[Standing]:
    """Best first: by wins, the opponents' wins, points won less points lost, and seed."""
    seeds = range(1, count + 1)
    wins, losses, margins = (dict.fromkeys(seeds, 0) for _ in range(3))
    opponents: dict[int, list[int]] = {seed: [] for seed in seeds}
    for pairing in pairings:
        if not pairing.is_over:
            continue
        for side, seed in enumerate(pairing.players):
            (wins if seed == pairing.winner else losses)[seed] += 1
            margins[seed] += pairing.points[side] - pairing.points[1 - side]
            opponents[seed] += [other for other in pairing.players if other != seed]
    rows = [
        Standing(seed, wins[seed], losses[seed], sum(wins[o] for o in opponents[seed]), margin)
        for seed, margin in margins.items()
    ]
    return sorted(rows, key=lambda row: (-row.wins, -row.opponents_wins, -row.margin, row.seed))


def ranking(count: int, pairings: Sequence[Pairing]) -> list[list[int]]:
    """As a knockout's, but nobody is level."""
    return [[row.seed] for row in standings(count, pairings)]


def next_pairings(
    count: int, pairings: Sequence[Pairing], *, rounds: int, withdrawn: Collection[int] = ()
) -> list[Pairing]:
    """The next round. Nothing while one is being played, after the last, or if none can be made."""
    round = 1 + max((pairing.round for pairing in pairings), default=0)
    rows = [row for row in standings(count, pairings) if row.seed not in withdrawn]
    if round > rounds or len(rows) < 2 or not all(pairing.is_over for pairing in pairings):
        return []
    met = {frozenset((pairing.first, pairing.second or BYE)) for pairing in pairings}
    costs = {pair: cost for pair, cost in _costs(rows).items() if frozenset(pair) not in met}
    # Past the usual rounds the scores spread out, and weighing every pair of 128 takes seconds.
    near = _cheapest(_among_neighbours(costs), len(rows)) if round > halvings(count) else []
    return [
        Pairing(round, slot, first, second) if second != BYE else bye(round, slot, first)
        for slot, (first, second) in enumerate(near or _cheapest(costs, len(rows)))
    ]


def _costs(rows: list[Standing]) -> Costs:
    """Each aim outweighs all later ones: a low bye, near scores, and top half against bottom."""
    level = Counter(row.wins for row in rows)
    costs = {}
    for (high, upper), (low, lower) in combinations(enumerate(rows), 2):
        gap = upper.wins - lower.wins
        places_apart = 1 if gap else level[upper.wins] // 2
        costs[upper.seed, lower.seed] = (gap * len(rows)) ** 2 + abs(low - high - places_apart)
    if len(rows) % 2:
        bye_weight = len(rows) * (max(costs.values()) + 1)
        for above_last, row in enumerate(reversed(rows)):
            costs[row.seed, BYE] = above_last * bye_weight
    return costs


def _among_neighbours(costs: Costs) -> Costs:
    """Each player's pairs with the next few in the standings, and with the bye."""
    by_player = groupby(costs, key=lambda pair: pair[0])
    return {pair: costs[pair] for _, pairs in by_player for pair in islice(pairs, NEIGHBOURS)}


def _cheapest(costs: Costs, players: int) -> list[tuple[int, int]]:
    """Pairs that seat everyone, the leaders' first and the bye last, or else nothing."""
    # It is slow to load, and most processes never pair a round.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matching = networkx.min_weight_matching(graph)
    pairs = [pair for pair in costs if pair in matching or pair[::-1] in matching]
    return pairs if 2 * len(pairs) >= players else []
