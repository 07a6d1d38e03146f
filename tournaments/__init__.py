"""Tournaments. They use `games` through its services, and `games` knows nothing of them."""
