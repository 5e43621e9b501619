"""The small engine: the rules, one round, many rounds, and exact odds. It computes with NumPy alone."""
