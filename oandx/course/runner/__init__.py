"""The one place that runs other people's code: it traces, limits, quietens, restores.

Limits are counted in steps, so that a verdict is the same on every computer.
"""
