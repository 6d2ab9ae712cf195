"""The owner's own box: game data saved from the host's page, and monster packs."""
