"""Position + orders -> outcomes + next position. Pure: no I/O, clock, mail or SQL."""
