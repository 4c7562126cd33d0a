"""The one place that runs other people's code."""
