"""The only part of the recommender that knows the wiki."""
