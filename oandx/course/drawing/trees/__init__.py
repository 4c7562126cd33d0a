"""The one painter of trees: for stills, the stepper, practice and worksheets.

It takes a `networkx.DiGraph`. A node needs a `position`, or else a `text`, and every
other attribute is optional.

On a node:
    position     What is drawn. Without one, its `grid` (cells, shape) or its `text`
    player       Who moves. By default the position says, as it does for `chance`
    value        A number, for the player `whose`. That is `player` unless it is given,
                 and None if no one knows
    bound        "≥" or "≤", where the value is only that
    guess        Does the value rest on a heuristic?
    result       The value as its author wrote it, or an answer that is no number
    label        Rows of text to write in place of the value
    note, fault  A few words to go under the value, in grey and in red
    keep         Should it stay in sight when the tree is folded, as a fault does?

On an edge:
    move         With its `name`, which by default the position gives
    probability  Where dice decide
    width        Of the line
    best         Did the parent's value come this way? By default the values say
    negated      Did the parent negate the child's value?

A picture may have steps, counted from 0. A still has only one, at which every node has
been entered and left. On a node:
    entered, left, faulted   When it appears, when its value does, and when its fault
    passed_over              When it is ruled out, if it is never entered
    current                  The ranges of steps in which it is outlined
    working                  {step: rows of text}, shown in turn until it is left

nodes.py reads the graph, folding.py chooses what fits, layout.py places it, and
painter.py turns it into a `TimedScene` of the small pictures in parts.py.
"""
