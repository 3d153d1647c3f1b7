"""The Simulator page."""
