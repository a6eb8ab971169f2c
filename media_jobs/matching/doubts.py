"""What each way of reading a name costs. The scorer takes a reading's doubt off a score of 100."""

# The four grades, by how much of the name a reading ignores.
SLIGHT = 2  # Only tags: "Alien [1080p]" as "Alien".
LITTLE = 7  # Something that is seldom part of a title: "Lost part 3" as "Lost".
SOME = 10  # Something that may be: "13 Assassins" as "Assassins". From here on, a year or creator must confirm it.
MUCH = 22  # The name itself: "Films/Alien/Aliens.mkv" as "Alien". From here on, nothing is searched for.

# Cases that lie between the grades.
GUESSED_AMONG_TAGS = 3  # guessit's title for "Alien.1979.x264-GRP".
CREATOR_RUN_ON = 3  # "frank herbert dune" as "dune".
SHOW_ABOVE_ITS_PART = 8  # "Naruto/Arc 2/05.mkv" as "Naruto".
BARE_EPISODE_NUMBER = 9  # "TV/Lost 12.mkv" as "Lost".
SHOW_ABOVE_ITS_SEASON = 9  # "Lost/Season 1/Pilot.mkv" as "Lost".
POSSESSIVE_CREATOR = 9  # "Frank Herbert's Dune" as "Dune".
THIRD_PART_IGNORED = 9  # "Frank Herbert - Dune - Ace" as "Dune".
