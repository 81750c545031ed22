"""Shadowrun 4 simplified hacking, version 3: a house rule from land-of-kain.de."""
