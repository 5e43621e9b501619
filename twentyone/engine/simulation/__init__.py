"""Many rounds, dealt from real decks. Start at `runs`."""
