"""A tournament's results as pages for the class, which need no network."""

from collections.abc import Mapping, Sequence
from html import escape

from oandx.course.classroom.confined.cells import told
from oandx.course.classroom.tournament.chosen_game import OPENING_MOVES, ChosenGame
from oandx.course.classroom.tournament.jobs import NOT_PLAYED, Admission, PlayedGame
from oandx.course.classroom.tournament.pairings_and_ranks import ALL_PLAY_ALL, Ranking
from oandx.course.drawing.scripted_html import whole_page
from oandx.course.widgets.flipbook import flipbook
from oandx.course.words import count
from oandx.support.output_folder import OutputFolder
from oandx.support.progress_bar import progress

_RESULTS = {1: "won", 0.5: "drawn", 0: "lost"}
_STYLE = """<style>
main { overflow-wrap: anywhere }
h2 { font-size: 17px; margin-top: 28px }
table { border-collapse: collapse; margin: 12px 0; overflow-wrap: normal }
th, td { padding: 5px 8px; border-bottom: 1px solid #8886; vertical-align: top }
th, td { text-align: right; white-space: nowrap }
.words { text-align: left; white-space: normal; overflow-wrap: anywhere }
.words { min-width: 7em; max-width: 30em }
.note { font-weight: 400; font-size: 90% }
@media (max-width: 700px) { .extra { display: none } th, td { padding: 5px 4px } }
</style>"""


class Pages:
    """If they are `anonymous`, they quote nothing that a student wrote."""

    def __init__(
        self,
        game: ChosenGame,
        rankings: Sequence[Ranking],
        games: Mapping[str, list[PlayedGame]],
        admissions: Mapping[str, Admission],
        anonymous: bool,
    ) -> None:
        self._game, self._rankings, self._games = game, rankings, games
        self._admissions, self._anonymous = admissions, anonymous
        names = sorted(ranking.name for ranking in rankings)
        self._links = {name: f"entrant-{n}.html" for n, name in enumerate(names, 1)}
        self._is_small = sum(bool(games[name]) for name in names) <= ALL_PLAY_ALL

    def write(self, results: OutputFolder) -> None:
        with progress("Writing pages", len(self._rankings), "pages") as bar:
            for rank, ranking in enumerate(self._rankings, 1):
                results.write_result(
                    self._links[ranking.name], self._page(rank, ranking)
                )
                bar.update()
        results.write_result("index.html", self._index())
        results.remove_stale("entrant-*.html")

    def _told(self, reason: str) -> str:
        return told(reason, anonymous=self._anonymous)

    def _index(self) -> str:
        method = (
            "Everyone played everyone."
            if self._is_small
            else "In each of the Swiss rounds, entrants met others with a similar "
            "score, so scores are closer than if everyone had played everyone."
        )
        games = [game for own in self._games.values() for game in own]
        played = sum(game.ending != NOT_PLAYED for game in games) // 2
        rows = "".join(
            f'<tr><td>{rank}</td><th scope="row" class="words">'
            f'<a href="{self._links[each.name]}">{escape(each.name)}</a>'
            f'<div class="note">{escape(self._told(each.note))}</div></th>'
            f"<td>{each.score:.0%}</td>{_interval(each)}"
            + "".join(f'<td class="extra">{n}</td>' for n in _totals(each))
            + "</tr>"
            for rank, each in enumerate(self._rankings, 1)
        )
        extra = ("Won", "Drawn", "Lost")
        return whole_page(
            f"Tournament: {self._game.title}",
            f"{_STYLE}<p>{method} There were {count(played, 'game')}, with each "
            "opening from both sides. A score is a share of the points, with a draw as "
            "half. Where two intervals overlap much, the order could be luck.</p>"
            '<table><tr><th>Rank</th><th class="words">Entrant</th><th>Score</th>'
            '<th class="extra" colspan="2">95% interval</th>'
            + "".join(f'<th class="extra">{word}</th>' for word in extra)
            + f"</tr>{rows}</table>",
        )

    def _page(self, rank: int, ranking: Ranking) -> str:
        name, admission = ranking.name, self._admissions[ranking.name]
        wins, draws, losses = _totals(ranking)
        lines = [
            f"Rank {rank} of {len(self._rankings)}, with {ranking.score:.0%} of the "
            f"points: {wins} won, {draws} drawn and {losses} lost.",
            admission.function and f"Its moves came from {admission.function}().",
            admission.outlived
            and f"There was an error as it loaded: {admission.outlived}",
            ranking.note,
        ]
        body = f'{_STYLE}<p><a href="index.html">All the entrants</a></p>'
        body += "".join(f"<p>{escape(self._told(line))}</p>" for line in lines if line)
        return whole_page(
            name, body + (self._games_of(name) if self._games[name] else "")
        )

    def _games_of(self, name: str) -> str:
        games, most = self._games[name], 2 if self._is_small else 1
        replayed = _to_replay(name, games, most)
        rows = replays = ""
        for number, game in enumerate(games, 1):
            game = game._replace(forfeit=game.forfeit and self._told(game.forfeit))
            side = self._game.rules.players[-(game.first != name)]
            result = f"{_RESULTS[game.points(name)]} against {game.opponent(name)}"
            result = escape(f"{result}, as {side}")
            if game.ending == NOT_PLAYED:
                why = "The loser's program had been stopped, or withdrawn."
                moves = NOT_PLAYED
            else:
                why = game.forfeit or game.ending
                moves = count(len(game.moves), "move")
                if number in replayed:
                    replays += f'<h2 id="game-{number}">Game {number}: {result}</h2>'
                    replays += flipbook(game.record(self._game))._repr_html_()
                    moves = f'<a href="#game-{number}">Replay of {moves}</a>'
                else:
                    listed = escape(self._listed(game))
                    moves = f"<details><summary>{moves}</summary>{listed}</details>"
            rows += (
                f'<tr><td>{number}</td><td class="words">{result}<div class="note">'
                f'{escape(why)}</div></td><td class="words">{moves}</td></tr>'
            )
        latest = "win, draw and loss" if most == 1 else f"{most} wins, draws and losses"
        return (
            f"<p>There are replays of every forfeit, and of the last {latest}. "
            f"The first {OPENING_MOVES} moves of every game were chosen at random.</p>"
            '<table><tr><th>Game</th><th class="words">Result</th>'
            f'<th class="words">Moves</th></tr>{rows}</table>{replays}'
        )

    def _listed(self, game: PlayedGame) -> str:
        record = game.record(self._game)
        names = list(map(self._game.rules.move_name, record.positions, record.moves))
        opening, rest = names[:OPENING_MOVES], names[OPENING_MOVES:]
        return f"At random: {', '.join(opening)}. Then: {', '.join(rest)}."


def _totals(ranking: Ranking) -> tuple[int, int, int]:
    return ranking.wins, ranking.draws, ranking.losses


def _interval(ranking: Ranking) -> str:
    if not ranking.high:
        return '<td class="extra">did not play</td><td class="extra"></td>'
    low, score, high = (
        5 + round(120 * n) for n in (ranking.low, ranking.score, ranking.high)
    )
    return (
        f'<td class="extra">{ranking.low:.0%} to {ranking.high:.0%}</td>'
        '<td class="extra">'
        '<svg width="130" height="14" aria-hidden="true" stroke="currentColor">'
        '<path d="M5 7H125" opacity="0.2"/>'
        f'<path d="M{low} 7H{high}" stroke-width="3"/>'
        f'<circle cx="{score}" cy="7" r="4" fill="currentColor"/></svg></td>'
    )


def _to_replay(name: str, games: Sequence[PlayedGame], most: int) -> set[int]:
    """The numbers of the forfeits, and of the last few other games of each result."""
    played = {n: game for n, game in enumerate(games, 1) if game.ending != NOT_PLAYED}
    chosen = {n for n, game in played.items() if game.forfeit}
    for points in _RESULTS:
        alike = [
            n for n, g in played.items() if g.points(name) == points and not g.forfeit
        ]
        chosen.update(alike[-most:])
    return chosen
