"""The judge's work, apart from when and on which thread it is done."""
