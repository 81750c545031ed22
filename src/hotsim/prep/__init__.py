"""Before play: generating a scene, tuning it to a target, and sweeping its numbers."""
