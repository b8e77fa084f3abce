"""What any program has: errors, translation, assets and worker processes."""
