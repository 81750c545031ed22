"""Files: scenes, parties and plans."""
