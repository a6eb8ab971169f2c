"""The weights that a site starts from. Those of text and history are per standard deviation; most others per log."""

from recommender.engine.evidence import Weights

FORUM: Weights = {
    "similar": {"long": 0.06},
    "topic": {"long": 0.35, "nearest": 0.0},
    "terms": {"long": 0.35},
    "next": {"long": 0.03},
    "peers": {"share": 0.05, "density": 0.5},
    "popular": {"viewers": 0.1, "alone": 0.0, "like_long": 0.0},
    "trending": {"hours": 0.1, "days": 0.25, "weeks": 0.0, "blaze": 0.1, "idle": -0.3},
    "fresh": {
        "age": -0.8,
        "age_after_absence": 0.0,
        "today": 0.0,
        "since_visit": 0.4,
        "stirred_since_visit": 0.2,
        "unlike_their_lag": 0.0,
    },
    "group": {
        "recent": 0.05,
        "long": 0.1,
        "theirs": 0.2,
        "loyalty": 0.4,
        "crowding": -0.05,
        "size": 0.0,
        "passed_over": 0.0,
    },
    "author": {"share": 0.5, "activity": 0.0},
    "episode": {"next": 30.0},
}
LIBRARY: Weights = {
    "similar": {"recent": 0.0, "long": 0.05},
    "topic": {"last": 0.0, "recent": 0.05, "long": 0.15, "nearest": 0.0},
    "terms": {"recent": 0.05, "long": 0.3, "recent_labels": 0.1, "long_labels": 0.15, "long_plain": 0.0},
    "next": {"last": 0.1, "recent": 0.15, "long": 0.15},
    "together": {"recent": 0.05, "long": 0.25},
    "taste": {"last": 0.0, "recent": 0.2, "long": 0.2},
    "sitting": {"last": 0.05, "recent": 0.1, "long": 0.0, "alike": 0.2},
    "peers": {"share": 0.15, "density": 0.0},
    "popular": {"viewers": 0.25, "posters": 0.0, "unlike_recent": -0.15, "unlike_long": 0.0},
    "trending": {"hours": 0.0, "days": 0.05, "weeks": 0.05, "idle": 0.0},
    "fresh": {"age": -0.05, "today": 0.5},
    "era": {"last": -0.2, "recent": 0.0, "long": 0.0, "after_their_time": -0.5, "heyday": -0.1},
    "group": {"last": 0.0, "recent": 0.1, "long": 0.0, "theirs": 0.0, "loyalty": 0.2, "nearby": 0.0},
    "author": {"known": 0.2, "share": 0.5, "activity": 0.0},
    "episode": {"next": 30.0},
}
SCOPES: Weights = {
    "similar": {"recent": 0.1, "long": 0.05},
    "topic": {"long": 0.05},
    "terms": {"recent": 0.1, "long": 0.2},
    "next": {"recent": 0.05, "long": 0.05},
    "together": {"long": 0.1},
    "minhash": {"score": 0.0},
    "peers": {"share": 0.1, "density": 0.0},
    "popular": {"viewers": 0.3, "unlike_long": 0.0},
    "trending": {"hours": 0.15, "days": 0.15, "weeks": 0.25, "idle": 0.0},
    "visited": {"share": 4.0},
}
# For the lists beside an item, which are the same for every reader.
RELATED: Weights = {
    "similar": {"long": 0.15},
    "topic": {"long": 0.5},
    "terms": {"long": 0.7, "long_plain": 4.0, "long_labels": 0.15},
    "next": {"long": 0.3},
    "popular": {"viewers": 0.1},
    "group": {"theirs": 0.3},
    "episode": {"next": 30.0},
}
