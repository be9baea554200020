"""The coach for Heaven-Nine."""
