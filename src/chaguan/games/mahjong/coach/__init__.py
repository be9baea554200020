"""The coach for mahjong."""
