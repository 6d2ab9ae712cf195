"""The public interface that a game implements, and the catalogue that finds the games."""
