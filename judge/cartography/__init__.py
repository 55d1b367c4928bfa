"""Builds a map's geometry.json from its points.txt. The judge itself never imports this."""
