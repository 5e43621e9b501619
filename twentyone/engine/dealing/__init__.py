"""Which card comes next: the random streams, the fair shuffle, and other shuffles."""
