from jobrunner.command import JobCommand


class Command(JobCommand):
    help = "Run the Description Update job once."
    job = "descriptions"
