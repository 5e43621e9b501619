"""One player's card table: its state and its HTML. It knows nothing of widgets or web servers, and starts no solve."""
