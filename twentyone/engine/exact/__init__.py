"""Exact odds and best play, by weighing every possible round. `docs/solver.md` explains the method."""
