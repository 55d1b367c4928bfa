"""Mail in and out. Nothing here knows of Diplomacy."""
