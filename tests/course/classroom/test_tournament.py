"""Tournaments, with real processes and every kind of broken entrant."""

import csv
import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

import oandx
from oandx import OandX
from oandx.course.classroom.confined.cells import told
from oandx.course.classroom.tournament.chosen_game import choose_game
from oandx.course.classroom.tournament.entrants import Entrant, read_entrants
from oandx.course.classroom.tournament.jobs import (
    EntrantPlayer,
    Limits,
    PlayedGame,
    admit,
    play_pair,
)
from oandx.course.classroom.tournament.pairings_and_ranks import (
    circle_pairs,
    format_for,
    games_of_each,
    ladder,
    swiss_pairs,
)

TRUST = sys.platform != "linux"
tournament = partial(oandx.tournament, trust=TRUST)
NOUGHTS = choose_game("noughts")
PERFECT = "import oandx\nchoose = lambda p: oandx.best_move(p, nodes=10**5)\n"
FIRST = "def choose(position):\n    return position.moves()[0]\n"
RANDOM = "import random\nchoose = lambda position: random.choice(position.moves())\n"
LATE = "def choose(p):\n    while len(p.moves()) < 6: pass\n    return p.moves()[0]\n"
LIMITS = Limits(seconds=0.3, megabytes=150, nodes=20, trust=TRUST)


def choosing(*lines):
    return "def choose(position):\n" + "".join(f"    {line}\n" for line in lines)


def entrant(source, name="e"):
    return Entrant(name, (("the file", source),))


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]})


def class_of(folder, **sources):
    folder.mkdir()
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder


def admissions(folder):
    entrants, _ = read_entrants(folder, "noughts")
    return {e.name: admit(NOUGHTS, LIMITS, e) for e in entrants.values()}


def standings(out, name="standings.csv"):
    with (out / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def choose(:", "failed to load: SyntaxError"),
        ("x = 1", "defines none of choose"),
        (choosing("try: input()", "except: return 0"), "asked for input"),
        ("import no_such_library\n" + FIRST, "failed to load: ModuleNotFoundError"),
        ("def choose_move(board, player): return 3, 3", "Both start at 0"),
        ("from oandx import choose_move", "defines none"),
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
    assert reason in told(admit(NOUGHTS, LIMITS, entrant(source)).fault)


ROWS = """
def choose_move(board, player):
    assert type(board) is list and all(type(row) is list for row in board)
    marks = sum(board, [])
    assert player == "XO"[marks.count("X") - marks.count("O")]
"""
# Each takes the last move in reading order, or the column furthest right.
NOUGHTS_PROGRAM = ROWS + "    return divmod(8 - marks[::-1].index('.'), 3)\n"
FOUR_PROGRAM = ROWS + "    return 7 - board[0][::-1].index('.')\n"
GAME_LOOP = """
name = input("Name? ")
print(name)
while True:
    try:
        choose_move([], int(input()))
    except:
        print("Try again")
"""


@pytest.mark.parametrize(
    ("game", "source"),
    [
        ("noughts", NOUGHTS_PROGRAM + "if __name__ == '__main__': 1 / 0"),
        ("noughts", "input('Press Enter')\n" + NOUGHTS_PROGRAM + "exit()"),
        ("connect-four", FOUR_PROGRAM + GAME_LOOP),
        ("noughts", "def my_engine(position): return position.moves()[-1]"),
        ("noughts", "def my_engine(position, depth): return position.moves()[-1]"),
    ],
)
def test_what_the_lessons_have_students_write_makes_the_moves_it_means(game, source):
    chosen, rng = choose_game(game), Random(0)
    with EntrantPlayer(chosen, LIMITS, entrant(source)) as player:
        player.load()
        position = chosen.rules.root
        while position.outcome() is None:
            assert player(position) == position.moves()[-1]
            position = position.play(rng.choice(position.moves()))


@pytest.mark.parametrize("game", ["noughts", "connect_four"])
def test_the_lessons_own_programs_beat_a_random_player(tmp_path, game):
    oandx.solution(f"{game}_program", save_as=tmp_path / "program.py")
    source = (tmp_path / "program.py").read_text("utf-8")
    pair = entrant(source, "lesson"), entrant(RANDOM, "random")
    games = play_pair(choose_game(game), Limits(9, 400, 1, TRUST), pair, "0", 1)
    assert not any(game.forfeit for game in games)
    assert sum(game.points("lesson") for game in games) > 1


def test_a_notebook_that_runs_in_jupyter_loads(tmp_path):
    folder = class_of(tmp_path / "class")
    cells = [
        "%matplotlib inline\n!echo hello\ndisplay(3)\nfiles = !ls",
        "pip install numpy",
        "%%writefile zero.py\nZERO = 0",
        "%%time\nfrom zero import ZERO\n%timeit 1",
        "for n in [1]:\n    %time m = n + ZERO\nlast = %time -m",
        "from oandx import check, league\ncheck('negamax', 1)\nr = league()\nr.games",
        "def my_heuristic(position):\n    return last + m",
        "my_heuristic?",
    ]
    (folder / "a.ipynb").write_text(notebook(*cells))
    (folder / "b.ipynb").write_text(notebook("1 / 0", "def f(:", FIRST))
    found = admissions(folder)
    assert found["a"] == ("", "", "my_heuristic")
    assert not found["b"].fault and "ZeroDivisionError" in found["b"].outlived


def test_a_file_that_cannot_be_read_is_told_how_to_save_it(tmp_path):
    folder, text = class_of(tmp_path / "class"), f"\n\n# Zoë\n{FIRST}"
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (folder / f"{encoding}.py").write_text(text, encoding, newline="\r\n")
    (folder / "half.ipynb").write_text("{")
    found = admissions(folder)
    assert not found["utf-8-sig"].fault
    assert "Save As" in found["utf-16"].fault and "Save As" in found["cp1252"].fault
    assert "Save it again" in found["half"].fault


def test_an_export_gives_one_entrant_a_student_and_pages_that_name_no_one(tmp_path):
    helped = "import helper\nchoose = helper.choose\n"
    files = {
        "quirke_70011_501_player.py": "1 / 0",
        "quirke_LATE_70011_502_player-1.py": helped,
        "quirke_70011_503_helper-1.py": "open('book.txt')\n" + PERFECT,
        "quirke_70011_504_book.txt": "",
        "quirke_70011_505_report.pdf": "",
        "yarwood_70012_506_noughts.py.txt": NOUGHTS_PROGRAM,
        "yarwood_70012_507_connect_four.py": FOUR_PROGRAM,
        "zellweger_70013_508_p.py": "open('C:/Users/Zellweger/70013.txt')",
        "oyelaran_70014_509_p.py": choosing(
            "return position.moves()[0] if len(position.moves()) > 5 else 'Oyelaran'"
        ),
        "vasquez_70015_510_p.docx": "",
    }
    with ZipFile(tmp_path / "export.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    out = tmp_path / "out"
    rankings = tournament(tmp_path / "export.zip", "noughts", out)
    rows = standings(out)
    assert [row["student"] for row in rows[:3]] == ["quirke", "yarwood", "oyelaran"]
    assert {row["lms_id"] for row in rows} == {f"7001{n}" for n in range(1, 6)}
    assert sum("Zellweger/70013.txt" in row["note"] for row in rows) == 1
    unused = {row["file"].split("_")[2] for row in standings(out, "unused.csv")}
    assert unused == {"501", "505", "507", "510"}
    pages = "".join(page.read_text("utf-8") for page in out.glob("*.html"))
    assert all(row["name"] in pages for row in rows)
    assert not re.search(r"(?i)quirke|yarwood|zellweger|oyelaran|vasquez|7001\d", pages)
    assert tournament(tmp_path / "export.zip", "noughts", out) == rankings


def test_a_pairing_is_seeded_and_plays_each_opening_from_both_sides():
    pair = entrant(RANDOM, "a"), entrant(RANDOM, "b")
    games = play_pair(NOUGHTS, LIMITS, pair, "1", 3)
    assert games == play_pair(NOUGHTS, LIMITS, pair, "1", 3)
    for one, two in zip(games[::2], games[1::2], strict=True):
        assert (one.moves[:2], one.first) == (two.moves[:2], two.second)
    for game in games:
        winners = {"X": game.first, "O": game.second, "draw": None}
        assert game.winner == winners[game.record(NOUGHTS).positions[-1].winner()]


class Counting(ThreadPoolExecutor):
    """Is interrupted at the job after its last."""

    def __init__(self, most):
        super().__init__(2)
        self.most, self.jobs = most, 0

    def submit(self, *job):
        self.jobs += job[0] in (admit, play_pair)
        if self.jobs > self.most:
            raise KeyboardInterrupt
        return super().submit(*job)


def test_a_class_is_ranked_after_an_interruption_and_its_text_stays_text(tmp_path):
    rude = "raise ValueError('<img src=x>')"
    sources = {"=1+1": RANDOM, "Zoë & co": PERFECT, "late": LATE, "rude": rude}
    folder, out = class_of(tmp_path / "class", **sources), tmp_path / "out"
    with pytest.raises(KeyboardInterrupt), Counting(5) as executor:
        tournament(folder, "Noughts", out, seconds=0.5, executor=executor)
    with (out / "games.jsonl").open("a") as journal:
        journal.write('\n{"half a li')
    with Counting(99) as executor:
        rankings = tournament(folder, "Noughts", out, seconds=0.5, executor=executor)
    assert executor.jobs == 3  # Two of the three pairs, and the entrant that failed.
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
    with Counting(1) as executor:  # Only the broken entrant is tried again.
        tournament(folder, "noughts", out, executor=executor)
    for now, then in zip(standings(out), standings(released), strict=True):
        then["note"] = then["note"].replace(
            "(the file, line 1)", "(line 1 of the file)"
        )
        assert then.items() <= now.items()
    assert standings(out, "standings (kept).csv") == standings(released)
    assert "against last" in (out / "entrant-2.html").read_text("utf-8")


@pytest.mark.parametrize("journal", [None, "", '{"my": "own games"}'])
def test_someone_elses_folder_is_left_alone(tmp_path, journal):
    folder = class_of(tmp_path / "class", a=FIRST, b=FIRST)
    (tmp_path / "index.html").write_text("mine")
    if journal is not None:
        (tmp_path / "games.jsonl").write_text(journal)
    with pytest.raises(ValueError, match="another folder"):
        tournament(folder, "noughts", tmp_path)
    with pytest.raises(ValueError, match="The games are"):
        tournament(folder, "ludo", tmp_path / "out")


def test_a_second_run_retries_a_failure_and_loses_nothing_of_the_lecturers(tmp_path):
    # The cause is outside the entrant's files, as a missing library is.
    cure = tmp_path / "cure"
    needy = f"import os\nos.stat({str(cure)!r})\n{FIRST}"
    folder = class_of(tmp_path / "class", a=FIRST, b=needy, c="")
    out = folder / "results"
    assert "failed to load" in tournament(folder, "noughts", out)[1].note
    mine = {"entrant-feedback.html": "1", "standings.csv": "2", "entrant-9.html": "3"}
    for name, text in mine.items():
        (out / name).write_text(text)
    cure.touch()
    (folder / "c.py").unlink()
    assert [each.score for each in tournament(folder, "noughts", out)] == [0.5, 0.5]
    mine["standings (kept).csv"] = mine.pop("standings.csv")
    assert {name: (out / name).read_text() for name in mine} == mine
    assert not (out / "entrant-3.html").exists() and len([*out.glob("*kept*")]) == 1


def test_a_slow_entrants_page_tells_only_what_happened(tmp_path):
    folder = class_of(tmp_path / "class", a=FIRST, b=FIRST, c=RANDOM, late=LATE)
    tournament(folder, "noughts", tmp_path / "out", seconds=0.2)
    text = (tmp_path / "out" / "entrant-4.html").read_text("utf-8")
    page = BeautifulSoup(text, "html.parser")
    assert "Rank 4 of 4" in page.text
    rows = page.select("main > table tr")[1:]
    timed_out = [row for row in rows if "took more than" in row.text]
    assert len(timed_out) == 2  # It was then withdrawn.
    assert sum("not played" in row.text for row in rows) == len(rows) - 2
    for row in timed_out:
        replay = str(page.select_one(row.a["href"]).find_next_sibling())
        assert "opening is random" in replay and "late took more than 0.2 s" in replay
    assert len(page.select("h2")) == 2


OWN_GAME = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Pile:
    left: int = 14

    def moves(self):
        return list({"one", "two", "three"})  # Each process has its own order.

    def play(self, move):
        return Pile(self.left - ["one", "two", "three"].index(move) - 1)

    def outcome(self):
        return -1 if self.left <= 0 else None
"""
WISE = choosing("return ['one', 'one', 'two', 'three'][position.left % 4]")


def test_the_lecturers_own_game_comes_from_a_file_or_as_a_position(tmp_path):
    timid = "from pile import Pile\n" + choosing("return 'one'")
    folder = class_of(tmp_path / "class", pile=OWN_GAME, wise=WISE, timid=timid)
    run = partial(tournament, folder, out=tmp_path / "out")
    wise, _ = run(f"{folder / 'pile.py'}:Pile")
    assert (wise.name, wise.losses) == ("wise", 0)
    with pytest.raises(ValueError, match="must have a class Heap"):
        run(f"{folder / 'pile.py'}:Heap")

    # As in a notebook, and with the rule reversed, so no stored game may be used.
    exec(OWN_GAME.replace("-1 if", "1 if"), names := {"__name__": "__main__"})
    (folder / "pile.py").unlink()
    (folder / "timid.py").write_text(choosing("return 'one'"))
    _, wise = run(names["Pile"]())
    assert (wise.name, wise.wins) == ("wise", 0)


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
    play, seen, ask = OandX.play, set(), EntrantPlayer.__call__

    def spy(contestant, position):
        seen.add(OandX.play)
        return ask(contestant, position)

    monkeypatch.setattr(EntrantPlayer, "__call__", spy)
    folder = tmp_path / "class"
    folder.mkdir()
    for name in "abc":
        (folder / f"{name}.py").write_text("def choose(p):\n    return p.moves()[0]\n")
    tournament(folder, "noughts", tmp_path / "out")
    assert seen == {play} and OandX.play is play
