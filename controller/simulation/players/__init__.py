"""Simulated players, who play whole games and check what the table makes of them."""
