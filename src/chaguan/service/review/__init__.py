"""Replays, reviews and second tries. Their work is done in processes apart from the server's."""
