"""One player's card table: its state, its exact odds and its HTML. It knows nothing of widgets or web servers."""
