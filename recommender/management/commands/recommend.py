from jobrunner.command import JobCommand


class Command(JobCommand):
    help = "Run the recommendation job once."
    job = "recommend"
