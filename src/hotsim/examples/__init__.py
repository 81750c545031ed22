"""Scenes that come with hotsim."""
