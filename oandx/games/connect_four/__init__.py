"""Connect Four, on the usual board of six rows and seven columns."""

from oandx.games.connect_four.rules import ConnectFour

__all__ = ["ConnectFour"]
