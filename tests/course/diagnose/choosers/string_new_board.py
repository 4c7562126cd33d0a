# Strings, a cached negamax, and the next board for an answer. Ties go by chance.
import random
from functools import cache


def turn(s):
    return "x" if s.count("x") == s.count("o") else "o"


def lost(s):
    lines = s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]
    return "xxx" in lines or "ooo" in lines


def children(s):
    return [s[:i] + turn(s) + s[i + 1 :] for i in range(9) if s[i] == "-"]


@cache
def negamax(s):
    if lost(s):
        return -1
    return max((-negamax(child) for child in children(s)), default=0)


def reply(s):
    lowest = min(map(negamax, children(s)))
    return random.choice([c for c in children(s) if negamax(c) == lowest])
