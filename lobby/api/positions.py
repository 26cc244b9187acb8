"""The analysis board, for programs."""

from typing import Any

from ninja import Field, Router, Schema

from games.study.positions import analyse_position
from lobby.api.refusals import REFUSED
from lobby.api.requests import Request
from lobby.api.schemas import Position, Steps

router = Router(tags=["Analysis"])


class Question(Schema):
    id: str = Field(description="An XGID, or GNU Backgammon's POSITION:MATCH.")
    dice: tuple[int, int] | None = Field(None, description="In place of the id's own roll.")


class RankedPlay(Schema):
    steps: Steps
    equity: float
    win: float
    win_gammon: float
    lose_gammon: float


class Ranking(Schema):
    """Seen by the side on roll."""

    position: Position
    dice: list[int]
    cube_ignored: bool = Field(description="The id had a turned cube, and tavla has none.")
    plays: list[RankedPlay] = Field(description="Best first.")


@router.post("positions/analyse", response={200: Ranking, **REFUSED})
def analyse(request: Request, question: Question) -> Any:
    """Rank every play of a position. It is rationed, and refused for your own live match."""
    found = analyse_position(id=question.id, dice=question.dice, player=request.auth)
    position = {"mine": found.position.mover, "theirs": found.position.opponent}
    plays = [play._asdict() for play in found.plays]
    return found._asdict() | {"position": position, "plays": plays}
