"""The faan calculator, which the page and `chaguan score` share. See docs/calculator.md."""
