"""Go, under the Tromp-Taylor rules."""
