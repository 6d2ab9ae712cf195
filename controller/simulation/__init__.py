"""Whole games played by simulated hands, who keep their own record of what they meant."""
