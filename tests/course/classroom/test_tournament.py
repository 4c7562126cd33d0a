"""Tournaments, with real processes and every kind of broken entrant."""

import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from oandx import OandX, tournament
from oandx.course.classroom.entrants import Entrant, read_entrants
from oandx.course.classroom.jobs import PlayedGame, admit, play_pair
from oandx.course.classroom.pairings_and_ranks import (
    circle_pairs,
    format_for,
    games_of_each,
    ladder,
    swiss_pairs,
)
from oandx.course.classroom.process import EntrantProcess, Limits

PERFECT = "import oandx\nchoose = lambda p: oandx.best_move(p, nodes=10**5)\n"
FIRST = "def choose(position):\n    return position.moves()[0]\n"
RANDOM = "import random\nchoose = lambda position: random.choice(position.moves())\n"
LIMITS = Limits(seconds=0.3, megabytes=150, nodes=20)


def choosing(*lines):
    return "def choose(position):\n" + "".join(f"    {line}\n" for line in lines)


def entrant(source, name="e"):
    return Entrant(name, (("the file", source),))


def class_of(folder, **sources):
    folder.mkdir()
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder


def standings(out):
    with (out / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def choose(:", "failed to load: SyntaxError"),
        ("x = 1", "defines neither choose"),
        ("try:\n    input()\nexcept:\n    pass\n" + FIRST, "asked for input"),
        (choosing("while True: print('x' * 1000)"), "printed over"),
        (choosing("while True: pass"), "more than 0.3 s over one move"),
        (choosing("return 9 ** 9 ** 9"), "more than 0.3 s over one move"),
        (choosing("__import__('time').sleep(99)"), "more than 0.3 s over one move"),
        ("x = b'x' * 300_000_000\n" + FIRST, "over 150 MB"),
        (choosing("raise SystemExit"), "called exit()"),
        (choosing("__import__('os')._exit(3)"), "ended its own process"),
        (choosing("return 99"), "There is no cell 99"),
        (choosing("1 / 0"), "(line 2 of the file: 1 / 0)"),
        ("def heuristic(position):\n    return 7", "strictly between -1 and 1"),
    ],
)
def test_a_broken_entrant_is_told_what_to_mend(source, reason):
    assert reason in admit("noughts", LIMITS, entrant(source))


def test_a_notebook_may_have_magics_and_a_file_a_main_block(tmp_path):
    folder = class_of(
        tmp_path / "class", a=FIRST + "if __name__ == '__main__': input()"
    )
    cells = ["%matplotlib inline\n!echo hello\nprint('hi')", FIRST, "display(3)"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    (folder / "a.ipynb").write_text(json.dumps(notebook))
    (folder / "b.ipynb").write_text("{")
    (folder / "c.py").write_bytes(FIRST.replace("\n", "\r\n").encode("utf-8-sig"))
    faults = {e.name: admit("noughts", LIMITS, e) for e in read_entrants(folder)}
    assert "could not be read" in faults.pop("b")
    assert faults == {"a.ipynb": "", "a.py": "", "c": ""}


def test_a_pairing_is_seeded_and_plays_each_opening_from_both_sides():
    pair = entrant(RANDOM, "a"), entrant(RANDOM, "b")
    games = play_pair("noughts", LIMITS, pair, "1", 3)
    assert games == play_pair("noughts", LIMITS, pair, "1", 3)
    for one, two in zip(games[::2], games[1::2], strict=True):
        assert (one.moves[:2], one.first) == (two.moves[:2], two.second)
    for game in games:
        winners = {"X": game.first, "O": game.second, "draw": None}
        assert game.winner == winners[game.positions(OandX())[-1].winner()]


class Counting(ThreadPoolExecutor):
    """Is interrupted at the job after its last."""

    def __init__(self, most):
        super().__init__(2)
        self.most, self.jobs = most, 0

    def submit(self, *job):
        self.jobs += 1
        if self.jobs > self.most:
            raise KeyboardInterrupt
        return super().submit(*job)


def test_a_class_is_ranked_after_an_interruption_and_its_text_stays_text(tmp_path):
    rude = "raise ValueError('<img src=x>')"
    late = choosing(
        "while len(position.moves()) < 8: pass", "return position.moves()[0]"
    )
    sources = {"=1+1": RANDOM, "Zoë & co": PERFECT, "late": late, "rude": rude}
    folder, out = class_of(tmp_path / "class", **sources), tmp_path / "out"
    with pytest.raises(KeyboardInterrupt), Counting(5) as executor:
        tournament(folder, "Noughts", out, seconds=0.5, executor=executor)
    with (out / "games.jsonl").open("a") as journal:
        journal.write('\n{"half a li')
    with Counting(99) as executor:
        rankings = tournament(folder, "Noughts", out, seconds=0.5, executor=executor)
    assert executor.jobs == 2  # Of four trials and three pairs, five were done.
    assert [row["name"] for row in standings(out)] == [
        "Zoë & co",
        "'=1+1",
        "late",
        "rude",
    ]
    assert [float(row["score"]) for row in standings(out)][2:] == [0, 0]
    assert "withdrawn" in rankings[2].note
    index = (out / "index.html").read_text("utf-8")
    assert "Zoë &amp; co" in index and "&lt;img src=x&gt;" in index
    assert not any("<img src=x" in p.read_text("utf-8") for p in out.glob("*.html"))


def test_results_from_the_last_release_resume_with_no_game_played_again(tmp_path):
    last = FIRST.replace("[0]", "[-1]")
    sources = {"first": FIRST, "last": last, "broken": "def choose(position)\n"}
    folder = class_of(tmp_path / "class", **sources)
    released = Path(__file__).parents[2] / "released" / "tournament"
    out = shutil.copytree(released, tmp_path / "out")
    with Counting(0) as executor:
        tournament(folder, "noughts", out, executor=executor)
    assert standings(out) == standings(released)
    assert "against last" in (out / "entrant-2.html").read_text("utf-8")


def test_someone_elses_page_is_not_replaced(tmp_path):
    folder = class_of(tmp_path / "class", a=FIRST, b=FIRST)
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="another folder"):
        tournament(folder, "noughts", tmp_path)
    with pytest.raises(ValueError, match="The games are"):
        tournament(folder, "ludo", tmp_path / "out")


@pytest.mark.parametrize("size", range(2, 17))
def test_in_a_small_class_every_pair_meets_once(size):
    names = list("abcdefghijklmnop"[:size])
    pairs = [
        p for turn in range(format_for(size)[0]) for p in circle_pairs(names, turn)
    ]
    assert sorted(map(sorted, pairs)) == sorted(map(list, combinations(names, 2)))


@pytest.mark.parametrize("size", [17, 40, 101])
def test_swiss_rounds_sort_a_class_by_strength(size):
    names = [f"{strength:03}" for strength in range(size)]
    Random(size).shuffle(names)
    games = []
    for _ in range(format_for(size)[0]):
        pairs = swiss_pairs(names, games)
        assert len({name for pair in pairs for name in pair}) == size - size % 2
        games += [PlayedGame(a, b, max(a, b), "", [], None, False) for a, b in pairs]
    order = [int(ranking.name) for ranking in ladder(names, games_of_each(games), {})]
    assert order[0] == size - 1
    in_order = sum(a > b for a, b in combinations(order, 2))
    assert in_order > 0.9 * size * (size - 1) / 2


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_standings(tmp_path):
    distributed = pytest.importorskip("distributed")
    folder = class_of(tmp_path / "class", a=RANDOM, b=FIRST, c=PERFECT)
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2}
    with distributed.Client(**options) as client:
        rankings = tournament(
            folder, "noughts", tmp_path / "a", executor=client.get_executor()
        )
    assert rankings == tournament(folder, "noughts", tmp_path / "b")
    assert rankings[0].name == "c"


def test_a_tournament_leaves_the_games_class_alone(tmp_path, monkeypatch):
    """Its games run in threads, which could not each wrap `play` and put it back."""
    play, seen, ask = OandX.play, set(), EntrantProcess.__call__

    def spy(contestant, position):
        seen.add(OandX.play)
        return ask(contestant, position)

    monkeypatch.setattr(EntrantProcess, "__call__", spy)
    folder = tmp_path / "class"
    folder.mkdir()
    for name in "abc":
        (folder / f"{name}.py").write_text("def choose(p):\n    return p.moves()[0]\n")
    tournament(folder, "noughts", tmp_path / "out")
    assert seen == {play} and OandX.play is play
