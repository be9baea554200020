"""What every connection and request must pass: the guard, the limits and the caps."""
