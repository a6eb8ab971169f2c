"""Each signal proposes candidates, measures them and explains its picks. A method uses those it has weights for."""

from recommender.engine.signals.affinity import Author, Episode, Group, Visited
from recommender.engine.signals.base import Signal
from recommender.engine.signals.behaviour import Next, Peers, Sitting, Taste, Together
from recommender.engine.signals.clusters import Clusters
from recommender.engine.signals.elsewhere import Elsewhere
from recommender.engine.signals.paper import Paper
from recommender.engine.signals.structure import Structure
from recommender.engine.signals.text import Similar, Terms
from recommender.engine.signals.timing import Era, Fresh, Popular, Trending

_LISTED: list[type[Signal]] = [
    *(Similar, Terms, Elsewhere, Paper),
    *(Next, Together, Taste, Sitting, Clusters, Peers),
    *(Popular, Trending, Fresh, Era),
    *(Group, Author, Structure, Episode, Visited),
]
# Rules come last, because the network takes only the measures before them.
SIGNALS = {signal.name: signal for signal in sorted(_LISTED, key=lambda signal: signal.is_rule)}
