"""The recommender itself: NumPy and SciPy, no Django. `site.Site` is the way in.

catalogue       what the items are: text (`content`), scope, date, author, series
log             who did what, when
collaborative   what a rebuild learns from the log, by collaborative filtering
counts          what is counted again after every view
signals         propose candidates for a batch of `readers`, and measure them; each declares its priors and its reason
blend           weighs the measures; `tuning` replays the past to teach it
ranking         the best different few, each with its reason

Comments give an array's shape as (rows, columns). Unless one says otherwise, a constant was chosen by hand with the
data sets of `docs/recommendations.md` in view.
"""
