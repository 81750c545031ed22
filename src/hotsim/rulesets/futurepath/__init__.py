"""FuturePath's Computer Use skill (d20futurepath.com)."""
