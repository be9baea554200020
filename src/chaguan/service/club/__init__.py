"""Score sheets and tournaments: their logs, and the routes that their pages use."""
