"""Starfinder Second Edition hacking (GM Core, pages 222 to 225)."""
