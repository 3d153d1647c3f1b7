"""Cards, rules, the shoe and the round. Money is whole mills: tenths of a cent."""
