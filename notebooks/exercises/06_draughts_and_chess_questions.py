"""The questions of lesson 6."""

from oandx import (
    Chess,
    Draughts,
    Tree,
    choose_move,
    draw,
    game_tree,
    look_past_captures,
    lookahead,
    match,
    predict,
    table,
)
from oandx.course.drawing.levels import level_by_level

BAIT = Chess.parse("6k1/5ppp/4p3/3r4/n7/7P/5PP1/3Q2K1 w - - 0 1")
POINTS = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1, "k": 0}


def _player(depth, heuristic):
    return lambda at: choose_move(at, lambda to: lookahead(to, depth - 1, heuristic))


def ask_guess_at_the_top():
    choice = Draughts.parse("W:W17,18,23,24,27,28,29,31,K3:B1,2,4,6,7,9,14")
    tree = game_tree(choice, 2, heuristic=Draughts.piece_count)
    return predict(
        "White has two captures, and Black has two replies to each. Which guess "
        "reaches the top?",
        round(lookahead(choice, 2, Draughts.piece_count), 2),
        choices={
            0.071: "Black would choose that on the left. Does White have to go left?",
            0.1: "Black takes the smaller of each pair, and White the larger of those.",
            0.16: "White would like that, but Black chooses the reply.",
        },
        about=level_by_level(tree, "max")[0],
    )


def ask_measure_against_material():
    records = {}
    for name in ["mobility", "centre", "advancement"]:
        rivals = _player(2, getattr(Draughts, name)), _player(2, Draughts.piece_count)
        rules = {"games": 16, "opening": 3, "max_moves": 120}
        played = match(Draughts(), *rivals, names=[name, "material"], **rules)
        records[name] = played.standings[name]
    return predict(
        "Each measure, alone, plays 16 games of draughts against material, at depth "
        "2. Which of them does best?",
        max(records, key=lambda name: records[name].score),
        choices={
            "mobility": "More pieces often means more moves, but not always.",
            "centre": "It does not care about a piece on any other square.",
            "advancement": "A captured piece loses its rows, so this partly counts "
            "material.",
        },
        then=[
            table(
                ["against material", "won", "drawn", "lost"],
                [[name, r.wins, r.draws, r.losses] for name, r in records.items()],
            ),
            "None beats material. So real programs count material first, and add a "
            "little of the others.",
        ],
    )


def ask_rook_or_knight():
    grab = BAIT.play(_player(1, Chess.piece_count)(BAIT))
    return predict(
        "White's queen can take the rook on d5 or the knight on a4. Which does a "
        "search of depth 1 take?",
        "the rook" if "r" not in grab.pieces.values() else "the knight",
        choices={
            "the rook": "It gains 5 points, and stops looking.",
            "the knight": "That would be wise, but what can depth 1 see?",
        },
        about=BAIT,
        then=draw(
            [grab, grab.play("exd5")],
            captions=["White counts a lead of 5.", "But a pawn takes the queen."],
        ),
    )


def _captures(position, name):
    """The tree of captures as text. Its leaves are White's lead in points."""
    letters = position.pieces.values()
    lead = sum(POINTS[each.lower()] * (1 if each.isupper() else -1) for each in letters)
    below = [
        _captures(position.play(move), position.move_name(move))
        for move in position.captures()
    ]
    return f"{name}[stop={lead}, {', '.join(below)}]" if below else f"{name}={lead}"


def ask_tree_of_captures():
    tree = Tree.parse(_captures(BAIT, "White"))
    return predict(
        "This is the tree of captures for the board with the rook and the knight. Its "
        "leaves are White's lead in points, and `Qxd5` means that the queen takes on "
        "d5. What is the root worth to White?",
        game_tree(tree).nodes[()]["value"],
        about=tree,
        then=[
            "After `Qxd5`, Black prefers taking the queen to stopping. So White "
            "chooses among 0, −4 and 3, and takes the knight.",
            draw(game_tree(tree), values="max"),
        ],
    )


def ask_quiet_danger():
    trap = Chess.parse("4r1k1/p2p1ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1")
    careful = _player(1, lambda end: look_past_captures(end, Chess.piece_count))
    mated = trap.play(careful(trap)).play("Re1")
    return predict(
        "White's rook can take the pawn on d7, and nothing can take it back. But "
        "Black's rook would then go to e1, and win by checkmate. Does a search of "
        "depth 1 that looks past captures take the pawn?",
        "yes" if mated.outcome() == -1 else "no",
        choices={
            "yes": "The winning move captures nothing, so it is never tried.",
            "no": "Which moves does it try, once it is past its horizon?",
        },
        about=trap,
        then=[mated, "A danger that is no capture can still be beyond the horizon."],
    )
