"""One viewer's table partial. It is drawn for every push, so it touches no database."""

import time

from django.conf import settings
from django.utils.safestring import SafeString

from accounts.live.partials import partial
from games.board import Played, Throw, render_board
from games.board.render import Colour
from games.live.status import render_status
from games.live.viewer import Viewer
from games.live.window import render_window
from games.models import Table
from games.rules.graph import step_graph
from games.rules.match import Phase, points_lost
from games.rules.position import pips
from games.table.snapshot import Snapshot
from games.table.state import Wait

COUNTDOWNS = {Wait.PLAYER, Wait.SEEDS, Wait.NEXT_GAME, Wait.REMATCH}


class TableView:
    def __init__(self, snapshot: Snapshot, viewer: Viewer) -> None:
        self.snapshot = snapshot
        self.viewer = viewer
        self.language = viewer.language
        self.state = snapshot.state
        self.match = snapshot.state.match
        self.now = time.time()
        self.seat = self.state.seat_of(viewer.player_id)
        # A spectator watches from seat 0.
        self.white = self.seat or 0
        self.phase = self._phase()
        self.in_game = self.phase in ("roll", "move", "watch")

    def table(self) -> SafeString:
        match = self.match
        position = match.seen_by(self.white)
        graph = step_graph(position, match.dice) if self.phase == "move" and match.dice else None
        seat = self.seat if self.in_game else None
        shell = partial(
            "games/table/table.html",
            self.language,
            phase=self.phase,
            seated=self.seat is not None,
            playing=self.seat is not None and self.snapshot.status == Table.Status.PLAYING,
            hints=self.snapshot.allows_hints,
            may_claim=self._may_claim(),
        )
        board = render_board(
            position,
            language=self.language,
            throw=self._throw(),
            played=self._played(),
            graph=graph,
        )
        return shell.fill(
            version=self.snapshot.version,
            turn=match.turn,
            game=match.game,
            played_turn=self.state.last.turn if self.state.last else "",
            commitment=self.state.commitment,
            resign_points="" if seat is None else points_lost(position.mover),
            black=self._card(1 - self.white),
            white=self._card(self.white),
            board=board,
            status=render_status(self, graph) if self.in_game else "",
            window="" if self.in_game else render_window(self),
        )

    def clock(self) -> SafeString:
        state = self.state
        running = state.wait in COUNTDOWNS and state.deadline is not None
        deadline = state.deadline or 0
        on_turn = state.wait == Wait.PLAYER
        return partial(
            "games/table/clock.html",
            self.language,
            running=running,
            mine=on_turn and self.match.mover == self.seat,
            extension=on_turn and state.in_extension,
            reserve=on_turn and not state.at(self.match.mover).extended,
            extension_seconds=round(settings.TAVLA_EXTENSION_SECONDS),
        ).fill(
            version=self.snapshot.version,
            left_ms=max(0, round((deadline - self.now) * 1000)),
            whole_ms=max(0, round((deadline - state.since) * 1000)),
            seconds=max(0, round(deadline - self.now)),
        )

    def name(self, seat: int) -> str:
        return self.viewer.card(self.snapshot, seat).name

    def colour(self, seat: int) -> Colour:
        return "white" if seat == self.white else "black"

    def _phase(self) -> str:
        if self.snapshot.status != Table.Status.PLAYING:
            return "waiting" if self.snapshot.status in Table.LIVE else "match-over"
        if self.match.phase == Phase.GAME_OVER:
            return "game-over"
        if self.match.mover == self.seat and self.state.wait in (Wait.PLAYER, Wait.RETURN):
            return "move" if self.match.dice else "roll"
        return "watch"

    def _may_claim(self) -> bool:
        if self.seat is None or self.snapshot.status != Table.Status.PLAYING:
            return False
        return self.state.may_claim(self.seat, self.now)

    def _throw(self) -> Throw | None:
        state, match = self.state, self.match
        if not self.in_game:
            return None
        if match.dice:
            blocked = state.wait == Wait.PASS
            return Throw(match.dice, self.colour(match.mover), "blocked" if blocked else "live")
        if thrown := state.opening_throw:
            return Throw((thrown[self.white], thrown[1 - self.white]), state="opening")
        if last := state.last:
            dice = last.dice[0], last.dice[1]
            return Throw(dice, self.colour(last.seat), "spent" if last.steps else "passed")
        return None

    def _played(self) -> Played | None:
        last = self.state.last
        return Played(self.colour(last.seat), last.steps, last.hits) if last else None

    def _card(self, seat: int) -> SafeString:
        occupant = self.state.seats[seat]
        card = self.viewer.card(self.snapshot, seat)
        on_turn = self.in_game and seat == self.match.mover
        return partial(
            "games/table/card.html",
            self.language,
            colour=self.colour(seat),
            empty=occupant is None,
            bot=bool(occupant and occupant.bot),
            away=self.in_game and bool(occupant and occupant.away),
            rated=card.rating is not None,
            provisional=card.provisional,
            on_turn=on_turn,
        ).fill(
            name=card.name,
            rating=card.rating,
            pips=pips(self.match.seen_by(seat).mover),
            score=self.match.score[seat],
            length=self.match.length,
            clock=self.clock() if on_turn else "",
        )
