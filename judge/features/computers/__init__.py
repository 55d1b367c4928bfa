"""Playing with the computer: its level, its press, and waiting for its orders."""
