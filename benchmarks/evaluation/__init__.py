"""Measures recommendations on activity files: `make evaluate DATA=FOLDER`. See docs/recommendations.md."""
