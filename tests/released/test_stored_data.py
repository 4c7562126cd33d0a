"""What users stored opens whole. The files beside this were written by releases.

Add to them at each release. Never edit one to make a test pass. The tests of
`oandx copy` and of tournaments open the folders `copied` and `tournament`.
"""

import json
from pathlib import Path

import pytest

import oandx
from oandx import OandX, qubic

HERE = Path(__file__).parent
POSITIONS = json.loads((HERE / "positions.json").read_text("utf-8"))


@pytest.mark.parametrize("entry", POSITIONS)
def test_the_text_of_a_position_reads_back(entry):
    game, text = entry.split(" ", 1)
    position = getattr(oandx, game).parse(text)
    pieces = getattr(position, "pieces", {})
    contents = "".join(getattr(position, "cells", ()))
    assert POSITIONS[entry] == [
        position.player,
        position.outcome(),
        " ".join(map(str, position.moves())),
        contents or " ".join(f"{square}{pieces[square]}" for square in pieces),
    ]
    assert str(position) == text


def test_a_dictionary_file_opens_whole_and_saves_the_same(tmp_path):
    board = OandX((4, 4, 4)).play(0).play(21).play(3).play(60)
    proof = qubic.load(HERE / "branch.dictionary")
    assert (len(proof), proof[board]) == (16, 12)
    assert qubic.check(proof, board=board).entries == 16
    proof.save(tmp_path / "again")
    assert (tmp_path / "again").read_text() == (HERE / "branch.dictionary").read_text()
