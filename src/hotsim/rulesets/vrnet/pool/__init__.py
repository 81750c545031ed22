"""The `vrnet-pool` ruleset: one system, and pools of exploding d6s."""
