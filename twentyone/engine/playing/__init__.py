"""Two sides at a table, each with a hand, a view of the other and a policy: in one round, or in many at once."""
