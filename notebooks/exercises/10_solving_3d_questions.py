"""Lesson 10's questions."""

import networkx as nx

from oandx import OandX, draw, flipbook, game_tree, negamax, predict, qubic


def _played(moves, shape=(4, 4, 4)):
    board = OandX(shape)
    for move in moves:
        board = board.play(move)
    return board


def ask_threat_in_the_cube():
    board = _played([3, 0, 22, 10, 60])
    cell = qubic.find_run(board.play(1)).winning_move
    return predict(
        "X has a threat. In which cell must O block it?",
        cell,
        about=board,
        then=[
            "With each layer, the line moves one row down and one column to the left.",
            draw(board, marks=board.play(1).play(cell).winning_line),
        ],
    )


def ask_end_of_a_run():
    start, threat, block, fork = (
        _played([13, 0, 4, 22, 5][:n], (3, 3, 3)) for n in [2, 3, 4, 5]
    )
    pages = {
        "X has taken the centre, and O a corner.": start,
        "X plays 4, and threatens the opposite cell.": draw(threat, marks=[22]),
        "O must block.": block,
        "X plays 5, and threatens two cells.": draw(fork, marks=[3, 21]),
    }
    return predict(
        "This is the 3x3x3 cube, where three in a line wins. X has made a threat, and "
        "O has blocked it. Which move now makes two threats?",
        fork.last_move,
        choices={5: "", 8: "That threatens only 18.", 10: "That threatens only 16."},
        about=block,
        then=[
            "Press Next to see the whole run.",
            flipbook(pages.values(), captions=list(pages)),
        ],
    )


def ask_three_moves_on():
    board = _played([10, 2, 9, 14, 6, 15, 4, 7])
    end = board.play(8).play(11).play(12)
    return predict(
        "X plays 8, and O blocks at 11. Then X plays 12, which makes two threats. "
        "Who wins?",
        end.play(3).winner(),
        choices={"X": "Put O's block on the board, and look at its column.", "O": ""},
        about=board,
        then=[
            "O's block made a threat too. O plays 3, and wins first.",
            draw(end, marks=[3, 7, 11, 15]),
        ],
    )


def ask_length_of_a_run():
    run = qubic.find_run(_played([0, 6, 3, 31, 12, 41, 21, 42]))
    pages, captions = [], []
    for n, threat in enumerate(run.threats):
        cells = {cell for line in threat.lines for cell in line}
        pages.append(draw(run.boards[2 * n + 1], marks=sorted(cells)))
        block = f"O blocks at {run.threats[n - 1].reply}. " if n else ""
        captions.append(f"{block}X plays {threat.move}.")
    captions.append(f"O blocks at {threat.reply}. X wins at {run.winning_move}.")
    return predict(
        f"X's run is {len(run.moves)} moves long, counting O's blocks. There are about "
        "45 moves in each state. About how many leaves are there at that depth?",
        "10³⁸",
        choices={"1,000": "Each level multiplies by 45.", "10¹²": "", "10³⁸": ""},
        about=run.board,
        then=[
            "Press Next to follow the run. The line of each threat is ringed.",
            flipbook([*pages, run.boards[-1]], captions=captions),
        ],
    )


def _proof(graph, node):
    """A node is the states on its path, so that transpositions stay apart."""
    board = node[-1]
    graph.add_node(node, position=board)
    afters = {move: board.play(move) for move in board.moves()}
    if board.player == "X":
        wins = [move for move in afters if negamax(afters[move]) == -1]
        soonest = min(wins, key=lambda move: afters[move].outcome() is None)
        afters = {soonest: afters[soonest]}
    for move, after in afters.items():
        _proof(graph, (*node, after))
        graph.add_edge(node, (*node, after), move=move)
    return graph


def ask_branches_of_a_proof():
    board = OandX.parse("XO./.X./..O")
    proof = _proof(nx.DiGraph(), (board,))
    answer = "one of X's, and all of O's"
    return predict(
        "X wins this board. At each turn, which moves must a proof show?",
        answer,
        choices={
            "all moves, for both players": "X needs only one move that wins.",
            "one move for each player": "That is one game. O may choose another.",
            answer: "",
        },
        about=board,
        then=[
            f"This whole proof has {len(proof)} nodes. The game tree has "
            f"{len(game_tree(board))}.",
            draw(proof, values=None),
        ],
    )


def ask_entries_for_the_small_cube():
    return predict(
        "X wins the 3x3x3 cube. How many entries does the dictionary need?",
        1,
        choices=[1, 26, 5_000],
        then=[
            "It says only: start in the centre. After any reply, X has a run.",
            _played([13], (3, 3, 3)),
        ],
    )


def ask_testing_a_verifier():
    answer = "give it a false proof"
    return predict(
        "The verifier might have a bug too. Which test would tell us more?",
        answer,
        choices={
            "give it another true proof": "A verifier that always says yes would pass.",
            answer: "It must be able to say no.",
        },
    )
