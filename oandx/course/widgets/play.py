"""The playing widget."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, cast

import anywidget
import traitlets

from oandx.course.drawing import svg
from oandx.course.drawing.boards import alt_text, board_scene, draw_position
from oandx.course.drawing.scene import Scene
from oandx.course.drawing.scripted_html import run_to, static
from oandx.course.widgets.clicks import clicked_move, clicks_for
from oandx.course.widgets.game_session import BOTH, GameSession
from oandx.course.widgets.static_fallback import WithPoster
from oandx.course.words import describe, number, shorten, status
from oandx.engine.opponents import LEVELS
from oandx.position import IllegalMove, Player, Position
from oandx.support.game_info import move_key
from oandx.support.progress_bar import HOW_TO_STOP

if TYPE_CHECKING:
    from oandx import Go


def _guess(value: float) -> str:
    """A decimal short enough for a cell, which cannot be taken for an exact value."""
    size = f"{min(abs(value), 0.99):.2f}"[1:]
    return size if size == ".00" else ("+" if value > 0 else "−") + size


def _score(position: "Go") -> str:
    """What a finished game of Go came to."""
    black, white = position.score()
    komi = f", with {position.komi:g} komi" if position.komi else ", with no komi"
    return f" Points: Black {black:g}, White {white:g}{komi}."


class Play(WithPoster, anywidget.AnyWidget):
    """A game in progress. The browser sends what was clicked, and draws `_screen`."""

    _esm = static("page.js", "screen.js", "host.js", "play.js")
    _css = static("frame.css", "play.css")
    _screen = traitlets.Dict().tag(sync=True)

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self._game = session
        self._opening = session.side, session.level
        self._shows_values = False
        self._values: dict[Hashable, tuple[float, bool]] = {}
        # After an interrupt or an error, the machine waits until it is asked again.
        self._stalled = False
        self._serial = 0
        self.on_msg(self._receive)
        self._attempt(self._carry_on)

    @property
    def position(self) -> Position:
        """The position on the board now."""
        return self._game.position

    def _receive(
        self, _widget: object, message: dict[str, Any], _buffers: object
    ) -> None:
        command = message.get("do")
        if command == "ping":  # See watchKernel in host.js.
            self.send({})
        elif command in ("move", "try"):
            # A click made while the machine was thinking was aimed at an older board.
            if message["serial"] == self._serial:
                self._attempt(lambda: self._move(message["with"]))
        elif command:
            self._attempt(lambda: self._obey(command, message.get("with")))

    def _attempt(self, action: Callable[[], None]) -> None:
        """Whatever goes wrong, the game stays as it was and the board says why."""
        try:
            action()
            return
        except KeyboardInterrupt:
            news = "Interrupted."
        except IllegalMove as error:
            news = str(error)
        except Exception as error:
            news = f"There was an error. {type(error).__name__}: {error}"
        self._stalled = self._game.is_waiting
        # Values that could not be found must not be sought again after every click.
        self._shows_values = self._shows_values and bool(self._values or self._stalled)
        self._show(news)

    def _move(self, chosen: int | str | list[str]) -> None:
        """Play the move with this number, or the one that was typed or clicked."""
        game = self._game
        if game.is_over:
            raise IllegalMove("The game is over.")
        if game.is_waiting:
            raise IllegalMove("It is the machine's turn.")
        if isinstance(chosen, int):
            game.make(game.rules.moves(game.position)[chosen])
        elif isinstance(chosen, str):
            game.make(game.rules.typed(game.position, chosen))
        else:
            game.make(clicked_move(game.rules, game.position, chosen))
        self._stalled = False
        self._carry_on()

    def _obey(self, command: str, detail: Any) -> None:
        game = self._game
        if command == "undo":
            game.undo()
        elif command == "restart":
            game.restart()
        elif command == "reset":
            game.side, game.level = self._opening
            self._shows_values = False
            game.restart()
        elif command == "side":
            game.side = detail
            if game.is_over:
                game.restart()
        elif command == "level":
            game.level = detail
        elif command == "values":
            self._shows_values = not self._shows_values
        elif command == "resume":
            self._stalled = False
        self._carry_on()

    def _carry_on(self) -> None:
        game, since = self._game, len(self._game.turns)
        self._values = {}
        self._serial += 1
        while game.is_waiting and not self._stalled:
            self._show(f"{game.news(since)} The machine is thinking…", busy=True)
            game.reply()
        self._stalled = game.is_waiting
        self._serial += 1
        self._show(game.news(since))
        if self._shows_values and not game.is_over and not game.is_waiting:
            self._values = game.values()
            self._show(game.news(since))

    def _choices(self, scene: Scene) -> list[dict[str, object]]:
        """Each move that you can make: its name, what to click, and any value."""
        rules, position = self._game.rules, self.position
        moves = [] if self._game.is_waiting else rules.moves(position)
        paths = clicks_for(rules, position, moves) if scene.targets else {}
        choices: list[dict[str, object]] = []
        for move in moves:
            name = rules.move_name(position, move)
            path = paths.get(move_key(move), [name])
            choices.append({"name": name, "clicks": path})
            if move_key(move) in self._values:
                value, exact = self._values[move_key(move)]
                choices[-1]["value"] = number(value) if exact else _guess(value)
                choices[-1]["isGuess"] = not exact
        return choices

    def _legend(self) -> str:
        """What the values mean."""
        words = f"Each value is for {self._game.mover}, after that move."
        if self._game.rules.may_have_chance:
            words += " Where chance decides, it is the average result."
        if all(abs(value) <= 1 for value, _ in self._values.values()):
            words += " A win is +1, a draw is 0 and a loss is −1."
        if not all(exact for _, exact in self._values.values()):
            words += " A value in a white label, or after ≈, is a guess."
        return words

    def _standing(self) -> str:
        game = self._game
        standing = status(game.position, game.rules, len(game.turns))
        if game.is_over and game.rules.look == "go":
            return f"{standing}.{_score(cast('Go', game.position))}"
        if game.is_over or game.is_waiting or game.side == BOTH:
            return f"{standing}."
        again = " again" if game.turns and game.turns[-1].mover == game.side else ""
        check = ", in check" if standing.endswith(", in check") else ""
        return f"Your move{again}, as {game.side}{check}."

    def _show(self, news: str, *, busy: bool = False) -> None:
        game = self._game
        scene = board_scene(
            game.position, bottom=None if game.side == BOTH else game.side
        )
        self._screen = {
            "serial": self._serial,
            "sentence": f"{news} {'' if busy else self._standing()}".strip(),
            "thinking": busy,
            "howToStop": HOW_TO_STOP,
            "size": [scene.width, scene.height],
            "picture": "".join(svg.fragments(scene)),
            "alt": alt_text(game.position),
            "look": game.rules.look,
            "targets": scene.targets,
            "echoes": scene.echoes,
            "moves": self._choices(scene),
            "legend": self._legend(),
            "canUndo": game.can_undo,
            "stalled": self._stalled,
            "played": [turn.name for turn in game.turns],
            "sides": game.sides,
            "side": game.side,
            "levels": [] if game.opponent else list(LEVELS),
            "level": game.level,
            "showsValues": self._shows_values,
        }

    def _poster(self) -> str:
        return draw_position(self._game.rules.root)._repr_html_() + run_to("play")

    def __repr__(self) -> str:
        return f"<A game to play, from {shorten(describe(self._game.rules.root), 80)}>"


def play_against(
    position: Position,
    opponent: Player | None = None,
    *,
    side: str | None = None,
    level: str = "hard",
) -> Play:
    """Play from this position by clicking, typing or the arrow keys.

    An opponent is a function from a position to a move. The default plays any game, at
    the `level` "easy", "medium" or "hard". `side` is your player, or "both".
    """
    return Play(GameSession(position, opponent, side, level))
