"""Deciding what a message is, and doing what it asks."""
