"""Confidence intervals that hold the truth as often as they say. `study.py` chooses the method."""
