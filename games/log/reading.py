"""From bytes to a match log. This checks the form only; `verify` checks the content."""

import json
import os
import re

from games.log.fields import Field, NotAMatchLog, shown
from games.log.model import FORMAT, By, Game, MatchEnd, MatchLog, Player, Turn
from games.rules import Dice, Step
from games.rules.dice import BOT_SEED, SECRET_BYTES
from games.rules.match import GameEnd, Opening

MAX_LOG_BYTES = 5 * 1024 * 1024
MAX_LENGTH = 25
# Wide on purpose: a wrong point or score is for the replay to name, with its game and turn.
MAX_NUMBER = 1_000_000

_MAT_START = re.compile(r"\s*(;|\d+ point match)")

UNNAMED = (Player("Seat 0"), Player("Seat 1"))


def read_log_file(path: str | os.PathLike[str]) -> MatchLog:
    """Read a file, never more of it than the limit. Raises NotAMatchLog."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_LOG_BYTES + 1)
    except OSError as error:
        raise NotAMatchLog(f"the file cannot be read: {error.strerror}") from error
    return read_log(data)


def read_log(data: bytes) -> MatchLog:
    """Read a log as the site wrote it or as an editor saved it again. Raises NotAMatchLog."""
    if len(data) > MAX_LOG_BYTES:
        raise NotAMatchLog("the file is over 5 MB, far more than any match log")
    # Only names can be outside ASCII, and a name garbled by a code page changes no result.
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip("\ufeff")
    if not text.strip():
        raise NotAMatchLog("the file is empty")
    if _MAT_START.match(text):
        raise NotAMatchLog(
            "it is a .mat export, which holds no secret or seeds to check the dice against. "
            "Use the JSON log from the same match's page, /matches/ID.json"
        )
    return parse_log(_load_json(text))


def parse_log(document: object) -> MatchLog:
    """Read a log that is already parsed JSON. Unknown fields are ignored."""
    log = Field(document)
    version = log.get("format").whole(0, MAX_NUMBER)
    if version != FORMAT:
        raise NotAMatchLog(f"the log is in format {version}, and this program reads {FORMAT}")
    return MatchLog(
        length=log.get("length").whole(1, MAX_LENGTH),
        max_games=log.get("max_games").whole(1, MAX_NUMBER),
        opening=log.get("opening").one_of(Opening),
        commitment=log.get("commitment").hex(64),
        secret=log.get("secret").or_none(lambda field: bytes.fromhex(field.hex(2 * SECRET_BYTES))),
        seeds=log.get("seeds").pair(lambda field: field.hex(len(BOT_SEED))),
        games=log.get("games").each(_game),
        score=log.get("score").pair(_number),
        winner=log.get("winner").or_none(_seat),
        end=log.get("end").or_none(lambda field: field.one_of(MatchEnd)),
        players=log.get("players", required=False).or_none(lambda f: f.pair(_player)) or UNNAMED,
    )


def _load_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except NotAMatchLog:
        raise
    except json.JSONDecodeError as error:
        raise NotAMatchLog(f"the file is not JSON: {error}") from None
    except RecursionError:
        raise NotAMatchLog("the file's JSON is nested too deeply") from None
    except ValueError:
        raise NotAMatchLog("the file holds a number with thousands of digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a key given twice, a reader could see one value while the other is verified."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise NotAMatchLog(f"the key {shown(key)} stands twice in one object")
        fields[key] = value
    return fields


def _game(game: Field) -> Game:
    return Game(
        opening_dice=game.get("opening_dice").each(_dice),
        turns=game.get("turns").each(_turn),
        winner=game.get("winner").or_none(_seat),
        points=_number(game.get("points")),
        end=game.get("end").one_of(GameEnd),
    )


def _turn(turn: Field) -> Turn:
    seat, dice = _seat(turn.get("seat")), _dice(turn.get("dice"))
    steps = turn.get("steps").or_none(lambda field: field.each(_step))
    return Turn(seat, dice, steps, None if steps is None else turn.get("by").one_of(By))


def _player(player: Field) -> Player:
    return Player(player.get("name").text(), player.get("bot", required=False).or_none(Field.text))


def _dice(field: Field) -> Dice:
    return field.pair(lambda die: die.whole(1, 6))


def _step(field: Field) -> Step:
    return field.pair(_number)


def _seat(field: Field) -> int:
    return field.whole(0, 1)


def _number(field: Field) -> int:
    return field.whole(0, MAX_NUMBER)
