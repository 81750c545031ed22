"""Sampling in numpy, by remembering what each rule reads. See `core.asides`."""
