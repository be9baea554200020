"""Ta Gou Ta Doi bots."""
