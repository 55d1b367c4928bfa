"""Order types, and the reading and writing of their notation."""
