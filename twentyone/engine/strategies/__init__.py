"""The kit's strategies, and how any strategy becomes a policy. Start at `preparing`."""
