"""The one search through a turn's dice. The step graph, the judge and typed plays build on it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from games.rules.position import BAR, Position, Step, new_tuple
from games.rules.turns import dice_to_play
from games.rules.variants import DEFAULT_VARIANT, Variant, rules_of


class Play(NamedTuple):
    """One step per die played, and the result, still seen by the side that moved."""

    steps: tuple[Step, ...]
    after: Position


# A moment within a turn: the position, the dice left, the steps that first reached it, and each
# step that leads on, with its die. A plain tuple, since a double can make thousands.
Node = tuple[Position, tuple[int, ...], tuple[Step, ...], list[tuple[Step, int, "Node"]]]
# Goes through a layer. A caller that has to pause now and then gives its own.
Each = Callable[[list[Node]], Iterable[Node]]


def search(
    position: Position,
    dice: Sequence[int],
    rules: Variant,
    *,
    routes: bool = False,
    each: Each = iter,
) -> list[list[Node]]:
    """What one die reaches, then two, and so on. The last layer is where legal plays end.

    With `routes`, every order of steps is followed and kept, and all that use the last die end
    in one node, whose position and steps are not worked out.
    """
    order = dice_to_play(dice)
    # Any play of equal dice can be made from the back forward, so other orders add no result.
    from_the_back = order[0] == order[-1] and not routes
    steps_with, apply = rules.steps, rules.apply
    layers: list[list[Node]] = [[(position, order, (), [])]]
    end: Node = (position, (), (), [])
    for _ in order:
        by_dice_left: dict[tuple[int, ...], dict[Position, Node]] = {}
        for before, left, steps, onward in each(layers[-1]):
            highest = steps[-1][0] if from_the_back and steps else BAR
            for die in left[:1] if left[0] == left[-1] else left:
                if not (possible := steps_with(before, die)):
                    continue
                rest = left[1:] if die == left[0] else left[:1]
                reached = by_dice_left.setdefault(rest, {})
                if routes and not rest:
                    if not reached:
                        reached[position] = end
                    onward += [(step, die, end) for step in possible]
                    continue
                for step in possible:
                    if step[0] <= highest:
                        after = apply(before, step)
                        further = reached.setdefault(after, (after, rest, (*steps, step), []))
                        if routes:
                            onward.append((step, die, further))
        if not (layer := [node for nodes in by_dice_left.values() for node in nodes.values()]):
            break
        layers.append(layer)
    if len(layers) == 2:  # Where only one die can be played, it must be the larger.
        layers[1] = [node for node in layers[1] if node[1] == layers[1][0][1]]
    return layers


def legal_plays(
    position: Position, dice: Sequence[int], variant: str = DEFAULT_VARIANT, *, each: Each = iter
) -> list[Play]:
    """One play per distinct result; none when there is no move. `dice` is a roll or a `ToPlay`.

    >>> from games.rules import OPENING
    >>> len(legal_plays(OPENING, (3, 1)))
    16
    """
    layers = search(position, dice, rules_of(variant), each=each)
    return [new_tuple(Play, (steps, after)) for after, _, steps, _ in layers[-1] if steps]


def has_move(position: Position, dice: Sequence[int], variant: str = DEFAULT_VARIANT) -> bool:
    return any(rules_of(variant).steps(position, die) for die in dice)
