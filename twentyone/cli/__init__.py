"""The `twentyone` command."""

from twentyone.cli.command import main

__all__ = ["main"]
