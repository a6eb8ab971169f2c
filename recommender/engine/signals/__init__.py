"""Each signal proposes candidates, measures them and explains its picks. A method uses those it has weights for."""

from recommender.engine.signals.affinity import Author, Episode, Group, Visited
from recommender.engine.signals.base import Signal
from recommender.engine.signals.behaviour import Next, Peers, Sitting, Taste, Together
from recommender.engine.signals.clusters import Clusters
from recommender.engine.signals.text import Similar, Terms, Topic
from recommender.engine.signals.timing import Era, Fresh, Popular, Trending

SIGNALS: dict[str, type[Signal]] = {
    signal.name: signal
    for signal in (
        *(Similar, Terms, Topic),
        *(Next, Together, Taste, Sitting, Peers, Clusters),
        *(Popular, Trending, Fresh, Era),
        *(Group, Author, Episode, Visited),
    )
}
