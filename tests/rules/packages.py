"""Makes games look installed, without the cost of pip."""


def add_entry_points(site, *lines):
    """Writes what pip leaves in a folder on the path for a package that offers these games."""
    metadata = site / "some_games-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: some-games\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("\n".join(("[hauntable.games]", *lines)))
