"""What the player sees, the kit's simple strategies, and any strategy's answers as a table."""
