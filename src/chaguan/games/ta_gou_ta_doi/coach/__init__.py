"""The coach for Ta Gou Ta Doi."""
