"""What tools need beside the rules: questions to ask of a game, files, progress."""
