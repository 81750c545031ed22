"""The `vrnet` ruleset: nodes, portals and d20 checks."""
