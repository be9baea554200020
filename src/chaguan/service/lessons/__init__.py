"""Lessons and puzzles, as their pages get them."""
