"""The sample site. Its threads, summaries and members are written for it; its files are placeholders."""

import csv
from importlib.resources import files


def table(name: str) -> list[dict[str, str]]:
    with (files(__name__) / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
