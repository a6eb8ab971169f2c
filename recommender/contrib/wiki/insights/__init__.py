"""Charts for a group's owner, and for the admin the recommender's record and experiments."""
