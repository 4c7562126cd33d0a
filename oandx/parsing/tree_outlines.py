"""Trees laid out as an indented outline or in LaTeX's forest, rewritten as brackets."""

import re

from oandx.parsing.pasted_text import quoted
from oandx.position import PositionError

_LABEL = r"[^\W\d][\w'.+-]*+(?: [\w'.+-]++)*+(?: ?\(\w++\))?"
_MARGIN = re.compile(r"(?:[\s│|]|[├└][─-]*+|[+`\\]?-{2,}+(?= )|[*•+](?= ))*+")
_FOREST_NODE = re.compile(r"\[((?:[^\[\]{},]|\{[^{}]*+\})*+)(,[^\[\]]*+)?|\]|\S")
_FROM_LATEX = {r"\infty": "inf", **dict.fromkeys("${}_", "")}
_UNREAD = {
    r"(?m)^[ _|]*+/[ _|/\\]*\\": "a tree drawn with / and \\",
    r"\\(?:node|Tree|begin\{tikz)": "TikZ or qtree (of LaTeX, only forest is read)",
    r"->|→": "a list of edges",
}


def as_brackets(text: str) -> str:
    """The tree in brackets. Text in neither layout comes back as it is."""
    if text.lstrip().startswith(r"\begin{forest}"):
        body = re.sub("%.*", "", text).strip().removesuffix(r"\end{forest}")
        return _forest(body[_end_of_settings(body) :])
    for pattern, form in _UNREAD.items():
        if re.search(pattern, re.sub("#.*", "", text)):
            raise PositionError(
                f"This looks like {form}. Type it with brackets, as in "
                '"A[B[3, 12], C[2, 4]]", or as an indented outline.'
            )
    # Forest alone puts each name, and each leaf by itself, just inside a bracket.
    named = re.match(r"\s*+\[\s*+[^\W\d]\w*+\s*+\[", text)
    listed = re.search(r",|\]\s*+[^\s\[\]]|[\d?]\s++[-\d?]", text)
    if named and not listed and re.search(r"\]\s*+\[", text):
        return _forest(text)
    return _outline(text) or text


def _end_of_settings(forest: str) -> int:
    """Where the root opens: at the first square bracket that is not within braces."""
    braces = 0
    for sign in re.finditer(r"[\[{}]", forest):
        braces += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == "[" and not braces:
            return sign.start()
    return 0


def _forest(text: str) -> str:
    parts, depth = [], 0
    tokens = list(_FOREST_NODE.finditer(text))
    for n, token in enumerate(tokens):
        if token[1] is None and (token[0] != "]" or not depth) or n and not depth:
            rest = text[token.start() :].strip()
            raise PositionError(f"{quoted(rest)} is outside every node of the forest.")
        if token[1] is None:
            parts.append("]," if tokens[n - 1][1] is None else ",")
            depth -= 1
            continue
        label = token[1].strip()
        for latex, ordinary in _FROM_LATEX.items():
            label = label.replace(latex, ordinary)
        if n + 1 < len(tokens) and tokens[n + 1][0] == "]":
            parts.append(label if "=" in label else f'"{label}"')
        else:
            parts.append(f'"{label}"[' if label.strip() else "[")
        depth += 1
    return "".join(parts)


def _outline(text: str) -> str | None:
    lines = [line.partition("#")[0].rstrip() for line in text.expandtabs().split("\n")]
    lines = [line for line in lines if line.strip("│| ")]
    # Before a name, or in YAML, a dash is a bullet. Elsewhere "- 3" may be negative.
    if any(re.match(r"\s*+- [^\W\d]|.*:$", line) for line in lines):
        lines = [re.sub(r"^(\s*+)- ", r"\1  ", line) for line in lines]
    labels = [_MARGIN.sub("", line, count=1) for line in lines]
    indents = [len(a) - len(b) for a, b in zip(lines, labels, strict=True)]
    if (
        len(lines) < 2
        or indents[1] <= indents[0]
        or not re.fullmatch(_LABEL + ":?", labels[0])
        or re.match("(?i)branching|m(?:ax|in) (?:to|moves|first|root)", labels[0])
        or labels[1][0] in "[({"
        or any(label.count("[") != label.count("]") for label in labels)
        or len(lines) == 2
        and "[" in labels[1]
    ):
        return None
    parts: list[str] = []
    open_at = [indents[0]]
    for label, indent, following in zip(
        labels, indents, [*indents[1:], indents[0]], strict=True
    ):
        if indent != open_at[-1] or parts and len(open_at) == 1:
            raise PositionError(
                f"{quoted(label)} does not line up with any branch above it. An "
                "outline has one root, and indents each node's children alike."
            )
        if following > indent:
            parts.append(f'"{label.removesuffix(":")}"[')
            open_at.append(following)
            continue
        row = re.fullmatch(rf"({_LABEL}) ?[:=] ?([^\s,\[(]++[ ,][^\[(]++)", label)
        parts.append(f'"{row[1]}"[{row[2]}],' if row else label.rstrip(",") + ",")
        while following < open_at[-1] and len(open_at) > 1:
            parts.append("],")
            open_at.pop()
    return " ".join(parts)
