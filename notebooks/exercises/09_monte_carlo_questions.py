"""Lesson 9's questions."""

from math import log, sqrt
from random import Random
from statistics import fmean

import networkx as nx

from oandx import Go, OandX, draw, flipbook, predict, solve, table
from oandx.search.monte_carlo import Node, expand, grow, playout, record, select


def _minus(text):
    return text.replace("-", "−")


def _visits(node):
    return f"{node.visits:,} visit" + ("" if node.visits == 1 else "s")


def ask_walled_board():
    walled = Go.parse("..wbb/..wbb/..wb./..wbb/..wb. white")
    black, white = walled.score()
    return predict(
        "If both players pass now, who wins?",
        "White" if white > black else "Black",
        choices={"Black": "Black has more stones, but regions count too.", "White": ""},
        about=walled,
        then=[
            f"White has fewer stones, but wins by {white:g} to {black:g}. Earlier in a "
            "game the walls are unfinished, so we cannot count regions either.",
            walled.play("pass").play("pass"),
        ],
    )


def ask_one_rollout():
    boards = [OandX.parse("XO./.X./O..")]
    captions = ["the start"]
    for move in [5, 2, 3]:
        captions.append(f"{boards[-1].player} plays {move}")
        boards.append(boards[-1].play(move))
    outcome = boards[-1].outcome()
    return predict(
        _minus(f"At the end of this rollout, `outcome()` is {outcome}. ")
        + "What is the result for the player who was to move at the start?",
        -outcome,
        choices={-1: "That is for O, who is to move at the end.", 0: "", 1: ""},
        about=draw(boards, captions=captions),
        then="Each move changes the player, so each move changes the sign.",
    )


def ask_corner_or_edge():
    board, rng = OandX.parse("X../.O./..X"), Random(0)
    afters = {"a corner": board.play(2), "an edge": board.play(1)}
    averages = {
        name: -fmean(playout(after, rng) for _ in range(2000))
        for name, after in afters.items()
    }
    captions = [
        _minus(f"rollouts: {averages[name]:+.2f} for O\nminimax: {-solve(after)} for O")
        for name, after in afters.items()
    ]
    return predict(
        "O can take a corner or an edge. Which will the rollouts prefer?",
        max(averages, key=averages.get),
        choices={"a corner": "", "an edge": "That is the optimal move."},
        about=board,
        then=[
            draw(list(afters.values()), captions=captions),
            "The corner loses, but a random X finds the winning reply only one time in "
            "five. More rollouts would not help.",
        ],
    )


def ask_child_average():
    children = {"left": (50, -25), "middle": (40, -4), "right": (10, 3)}
    parent_visits = sum(visits for visits, _ in children.values())
    rows = []
    for name, (visits, total) in children.items():
        average, bonus = -total / visits, 1.4 * sqrt(log(parent_visits) / visits)
        rows.append([name, *(round(n, 2) for n in [average, bonus, average + bonus])])
    return predict(
        "X is choosing, so O is to move at each child. What is the left child's "
        "average for X?",
        rows[0][1],
        about=table(
            ["child", "visits", "total for O"],
            [[name, *child] for name, child in children.items()],
        ),
        then=[
            "Divide the total by the visits, and negate it.",
            table(["child", "average for X", "bonus", "UCB1"], rows),
            "The left child is chosen. The right has the worst average, but its bonus "
            "puts it second.",
        ],
    )


def _with_totals(graph, node):
    total = _minus(f"total {node.total:g} for {node.position.player}")
    graph.add_node(node, position=node.position, label=f"{_visits(node)}\n{total}")
    for move, child in sorted(node.children.items()):
        _with_totals(graph, child)
        graph.add_edge(node, child, move=move)
    return graph


def ask_fourth_round():
    root, rng = Node(OandX.parse("..X/XOO/.OX")), Random(2)
    pages, captions, selected = [], [], []
    for number in range(1, 6):
        node = root if root.untried else select(root)
        child = expand(node, rng)
        result = record(node, -record(child, playout(child.position, rng)))
        steps = f"Expand move {child.position.last_move}."
        if node is not root:
            result = record(root, -result)
            selected.append(node.position.last_move)
            steps = f"Select move {selected[-1]}. {steps}"
        ending = {1: "won by X", 0: "a draw", -1: "won by O"}[result]
        pages.append(draw(_with_totals(nx.DiGraph(), root)))
        captions.append(f"Round {number}. {steps} The rollout is {ending}.")
    return predict(
        "This is the tree after three rounds. Which move does round 4 select?",
        selected[0],
        choices=sorted(root.children),
        about=pages[2],
        then=[
            "The bonuses are equal, so X takes the lowest total for O. Press Next to "
            "follow five rounds.",
            flipbook(pages, captions=captions),
        ],
    )


def _busiest_branch(root):
    """The root's children, and those of its most visited child."""
    graph = nx.DiGraph()
    graph.add_node(root, position=root.position, label=_visits(root))
    busiest = max(root.children.values(), key=lambda child: child.visits)
    for parent, sign in [(root, -1), (busiest, 1)]:
        for move, child in sorted(parent.children.items()):
            average = _minus(f"{sign * child.total / child.visits:+z.2f}")
            label = f"{_visits(child)}\n{average} for {root.position.player}"
            graph.add_node(child, position=child.position, label=label)
            width = 1 + 12 * child.visits / root.visits
            graph.add_edge(parent, child, move=move, width=width)
    return draw(graph)


def ask_many_rounds():
    root, rng = Node(OandX.parse("XOX/.X./O..")), Random(1)
    pages = {}
    for rounds in [4, 12, 40, 200, 1000]:
        while root.visits < rounds:
            grow(root, rng)
        pages[f"After {rounds:,} rounds"] = _busiest_branch(root)
    share = max(child.visits for child in root.children.values()) / root.visits
    shares = {"a quarter": 0.25, "a half": 0.5, "nearly all": 1}
    return predict(
        "Only one of O's four moves avoids a loss. What share of 1,000 rounds will it "
        "get?",
        min(shares, key=lambda name: abs(shares[name] - share)),
        choices=list(shares),
        about=root.position,
        then=[
            "The tree grows towards the best move. So at the end, we play the move "
            "with the most visits.",
            flipbook(pages.values(), captions=list(pages)),
        ],
    )
