# A class with a dictionary keyed by (x, y), and a count of the moves made.
class Board:
    def __init__(self, text=""):
        self.size = 3
        self.fields = {(x, y): None for x in range(3) for y in range(3)}
        self.made = 0
        for key, mark in zip(self.fields, text, strict=False):
            if mark != ".":
                self.fields[key] = mark
                self.made += 1

    def line_through(self, x, y):
        ways = [[(x, i) for i in range(3)], [(i, y) for i in range(3)]]
        ways += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]
        mark = self.fields[x, y]
        return any(all(self.fields[key] == mark for key in way) for way in ways)

    def best(self):
        top = None
        for key in self.fields:
            if self.fields[key] is None:
                self.fields[key] = "XO"[self.made % 2]
                self.made += 1
                if self.line_through(*key):
                    value = 1
                else:
                    value = 0 if self.made == 9 else -self.best()[0]
                self.made -= 1
                self.fields[key] = None
                if top is None or value > top[0]:
                    top = value, key
        return top
