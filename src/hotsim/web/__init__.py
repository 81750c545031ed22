"""The table in a browser. Pages are drawn from views, verbs and forms, and name no ruleset."""
