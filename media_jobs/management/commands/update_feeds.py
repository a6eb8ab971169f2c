from jobrunner.command import JobCommand


class Command(JobCommand):
    help = "Check the feeds that are due, once."
    job = "feeds"
