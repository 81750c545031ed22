"""Odds: exact, sampled, and under best play. All of it runs the rules that the table runs."""
