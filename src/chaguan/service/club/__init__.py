"""Play with real tiles: score sheets, tournaments, and the files that they are imported from."""
