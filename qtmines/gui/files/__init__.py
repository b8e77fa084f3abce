"""Opening, pasting, saving and copying."""
