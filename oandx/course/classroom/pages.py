"""A tournament's results as a spreadsheet, and as pages that need no network."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from oandx.course.classroom.jobs import PlayedGame
from oandx.course.classroom.pairings_and_ranks import Ranking
from oandx.course.drawing.scripted_html import whole_page
from oandx.course.tables import Table
from oandx.course.widgets.flipbook import flipbook
from oandx.position import Position
from oandx.support.game_info import GameInfo

STYLE = """<style>
table { border-collapse: collapse; margin: 12px 0 }
th, td { padding: 5px 10px; border-bottom: 1px solid #8886; vertical-align: top }
.ladder :is(td, th) { text-align: right; white-space: nowrap }
.ladder .words { text-align: left; white-space: normal; min-width: 8em }
.wide { overflow-x: auto }
</style>"""


def standings_csv(rankings: Sequence[Ranking]) -> str:
    """With a byte order mark, without which Excel misreads accented names."""

    def as_text(text: str) -> str:
        return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text

    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", *Ranking._fields])
    for rank, (name, *figures, note) in enumerate(rankings, 1):
        rounded = (round(figure, 4) for figure in figures)
        writer.writerow([rank, as_text(name), *rounded, as_text(note)])
    return "\N{BYTE ORDER MARK}" + file.getvalue().replace("\r\n", "\n")


def index_page(
    title: str, method: str, rankings: Sequence[Ranking], links: Mapping[str, str]
) -> str:
    rows = "".join(
        f'<tr><td>{rank}</td><th scope="row" class="words">'
        f'<a href="{links[ranking.name]}">{escape(ranking.name)}</a></th>'
        f"<td>{ranking.score:.0%}</td>{_interval(ranking)}"
        f"<td>{ranking.wins}</td><td>{ranking.draws}</td><td>{ranking.losses}</td>"
        f'<td class="words">{escape(ranking.note)}</td></tr>'
        for rank, ranking in enumerate(rankings, 1)
    )
    head = (
        '<th>Rank</th><th class="words">Entrant</th><th>Score</th>'
        '<th colspan="2">95% interval</th><th>Won</th><th>Drawn</th><th>Lost</th>'
        '<th class="words">Forfeits</th>'
    )
    return whole_page(
        title,
        f"{STYLE}<p>{escape(method)} A score is a share of the points, with a draw as "
        "half. Where two intervals overlap much, the order could be luck.</p>"
        f'<div class="wide" tabindex="0"><table class="ladder"><thead><tr>{head}</tr>'
        f"</thead><tbody>{rows}</tbody></table></div>",
    )


def _interval(ranking: Ranking) -> str:
    if not ranking.high:
        return '<td colspan="2">did not play</td>'
    low, score, high = (
        5 + round(120 * n) for n in (ranking.low, ranking.score, ranking.high)
    )
    return (
        f"<td>{ranking.low:.0%} to {ranking.high:.0%}</td>"
        '<td><svg width="130" height="14" aria-hidden="true" stroke="currentColor">'
        '<path d="M5 7H125" opacity="0.2"/>'
        f'<path d="M{low} 7H{high}" stroke-width="3"/>'
        f'<circle cx="{score}" cy="7" r="4" fill="currentColor"/></svg></td>'
    )


def entrant_page(
    ranking: Ranking, games: Sequence[PlayedGame], start: Position, most: int
) -> str:
    """All of an entrant's results, and replays of at `most` so many of its games."""
    results = {1: "won", 0.5: "drawn", 0: "lost"}
    sides = GameInfo(start).players
    rows = [
        [
            str(n),
            game.opponent(ranking.name),
            sides[game.first != ranking.name],
            results[game.points(ranking.name)],
            str(len(game.moves)),
            game.forfeit or game.ending,
        ]
        for n, game in enumerate(games, 1)
    ]
    headings = ["Game", "Against", "Side", "Result", "Moves", "Ending"]
    table = Table([headings, *rows], [True, False, False, False, True, False])
    body = f'{STYLE}<p><a href="index.html">The ladder</a></p>'
    body += f"<p>{escape(ranking.note)}</p>"
    for n in sorted(list(_worth_seeing(ranking.name, games))[:most]):
        replay = flipbook(games[n].positions(start))._repr_html_()
        _, against, side, result, *_ = rows[n]
        words = f"Game {n + 1}: {result} against {against}, as {side}"
        body += f'<h2 style="font-size:17px">{escape(words)}</h2>{replay}'
    if games:
        body += f'<div class="wide" tabindex="0">{table._repr_html_()}</div>'
    return whole_page(f"{ranking.name}: {ranking.score:.0%}", body)


def _worth_seeing(name: str, games: Sequence[PlayedGame]) -> Iterator[int]:
    """A loss, a win and a draw in turn: own forfeits first, then the latest games."""
    order = sorted(
        range(len(games)),
        key=lambda n: (bool(games[n].forfeit) == (games[n].winner != name), n),
    )
    piles = [[n for n in order if games[n].points(name) == p] for p in (0, 1, 0.5)]
    while any(piles):
        yield from (pile.pop() for pile in piles if pile)
