"""Provinces, borders, units and positions, and the files that describe a map."""
