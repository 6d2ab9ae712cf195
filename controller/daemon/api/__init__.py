"""What the pages can do besides play. Each module adds its routes with `attach(daemon)`."""
