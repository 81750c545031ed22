"""The command line. It draws screens and reports, and names no ruleset."""
