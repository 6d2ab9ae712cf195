"""The daemon: one asyncio loop that joins the pure pipeline to ports, pins, phones and systemd."""
