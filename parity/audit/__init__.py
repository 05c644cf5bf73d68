"""Audit somebody else's port: put the checks' questions to it, and say why an answer differs."""
