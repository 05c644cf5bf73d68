"""Run one method on a user's files. Each analysis is written once, for either backend."""
