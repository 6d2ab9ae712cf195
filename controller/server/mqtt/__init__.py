"""Brokers: the embedded one, the daemon's own client, and the relay for phones."""
