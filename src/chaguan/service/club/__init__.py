"""Play with real tiles: score sheets, tournaments, their files, and the games' calculators."""
