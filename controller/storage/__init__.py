"""All that is kept on disk: the journal, versioned files, and safe reading of users' files."""
