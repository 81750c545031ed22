"""Starfinder Dynamic Hacking (Tech Revolution, pages 70 to 73)."""
