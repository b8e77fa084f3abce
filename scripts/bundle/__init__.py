"""What build.spec puts in the executable."""
