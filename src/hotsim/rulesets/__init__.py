"""One package for each rule text. None imports another."""
