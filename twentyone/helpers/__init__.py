"""Small things that know nothing of the game: checks on arguments, display, intervals, progress and files."""
