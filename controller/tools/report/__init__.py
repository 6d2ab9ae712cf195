"""From a log to a test: the support bundle, and a stretch of a game as a story."""
