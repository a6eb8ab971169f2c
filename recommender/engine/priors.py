"""The weights that a site starts from."""

from recommender.engine.evidence import Weights

FORUM: Weights = {
    "similar": {"last": 0, "recent": 0.1, "long": 0.3, "nearest": 0.1},
    "terms": {"recent": 0.1, "long": 0.3, "recent_labels": 0, "long_labels": 0},
    "next": {"last": 0, "recent": 0, "long": 0},
    "together": {"recent": 0, "long": 0},
    "taste": {"last": 0, "recent": 0, "long": 0},
    "peers": {"share": 0.1, "density": 0},
    "popular": {"viewers": 0.2, "posters": 0, "unlike_recent": 0, "unlike_long": 0},
    "trending": {"hours": 0.1, "days": 0.2, "weeks": 0.1, "idle": -0.2},
    "fresh": {"age": -0.4, "today": 0, "since_visit": 0, "stirred_since_visit": 0},
    "group": {"last": 0, "recent": 0.1, "long": 0.2, "theirs": 0.5, "loyalty": 0},
    "author": {"known": 0.2, "share": 0, "activity": 0},
    "episode": {"next": 30},
}
LIBRARY: Weights = {
    "similar": {"last": 0, "recent": 0.1, "long": 0.1, "nearest": 0.1},
    "terms": {"recent": 0.1, "long": 0.2, "recent_labels": 0, "long_labels": 0},
    "next": {"last": 0.1, "recent": 0.2, "long": 0.1},
    "together": {"recent": 0.1, "long": 0.2},
    "taste": {"last": 0, "recent": 0.1, "long": 0.2},
    "peers": {"share": 0.1, "density": 0},
    "popular": {"viewers": 0.4, "posters": 0, "unlike_recent": 0, "unlike_long": 0},
    "trending": {"hours": 0.0, "days": 0.0, "weeks": 0.1, "idle": 0},
    "fresh": {"age": 0, "today": 0.5},
    "era": {"last": 0, "recent": 0, "long": 0, "after_their_time": 0, "heyday": 0},
    "group": {"last": 0, "recent": 0.1, "long": 0.1, "theirs": 0.1, "loyalty": 0},
    "author": {"known": 0.2, "share": 0, "activity": 0},
    "episode": {"next": 30},
}
SCOPES: Weights = {
    "similar": {"recent": 0.1, "long": 0.1, "nearest": 0.1},
    "terms": {"recent": 0.1, "long": 0.1},
    "next": {"recent": 0.1, "long": 0.1},
    "together": {"long": 0.1},
    "taste": {"long": 0},
    "peers": {"share": 0.1, "density": 0},
    "popular": {"viewers": 0.5, "unlike_long": 0},
    "trending": {"hours": 0.1, "days": 0.1, "weeks": 0.2, "idle": 0},
    "fresh": {"age": 0},
    "visited": {"share": 4},
}
# For the lists beside an item, which are the same for every reader.
RELATED: Weights = {
    "similar": {"long": 0.6},
    "terms": {"long": 0.7, "long_labels": 0.15},
    "next": {"long": 0.3},
    "together": {"long": 0.1},
    "popular": {"viewers": 0.1},
    "group": {"theirs": 0.3},
    "episode": {"next": 30},
}
