"""Games in play: the log, undo, rulings, what each seat sees, and storage."""
