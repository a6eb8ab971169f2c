"""From a path to readings, to scored candidates, to a decision. No network, no database."""
