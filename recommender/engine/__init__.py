"""The recommender itself: NumPy and SciPy, no Django. `site.Site` is the way in.

catalogue   what the items are: text (`content`), scope, date, author, series
log         who did what, when
habits      what a rebuild learns from the log; `pulse` is what is recounted after every view
signals     propose candidates for a batch of `readers`, and measure them
blend       weighs the measures; `tuning` replays the past to teach it
ranking     the best different few, each with its reason
"""
