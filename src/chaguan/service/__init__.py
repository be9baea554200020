"""What the teahouse does, apart from how it is reached and where it stores things."""
