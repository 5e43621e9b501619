"""Exact odds and best play, by weighing every possible round. Each file is a step of `docs/solver.md`."""
