"""Looking back at a session: replaying its shoes, and finding where a count was lost."""
