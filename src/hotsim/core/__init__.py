"""What every ruleset stands on: dice, commands, events, views and the ruleset protocol."""
