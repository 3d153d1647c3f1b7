"""Duplicate bridge scoring. It shares nothing with blackjack."""
