"""A trainer for blackjack card counting."""
