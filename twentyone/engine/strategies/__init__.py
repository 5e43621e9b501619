"""What the player sees, the kit's simple strategies, any strategy's answers as a table, and when not to trust one."""
