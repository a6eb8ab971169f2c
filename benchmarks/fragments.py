"""Times what each `{% fragment %}` saves on a page of the large site: python -m benchmarks.fragments"""

import json

from benchmarks.big_site import big_site
from benchmarks.pages import MAIN

ROUNDS = 30
MEASURE = """
    import statistics, time
    from collections import Counter, defaultdict
    from django.test import Client
    from wiki.core.fragments import FragmentNode

    kept, saved = FragmentNode.render, Counter()

    def timed(node, context):
        started = time.perf_counter()
        with context.push({{name: value.resolve(context, True) for name, value in node.values.items()}}):
            node.nodelist.render(context)
        between = time.perf_counter()
        html = kept(node, context)
        saved[node.origin.template_name] += 1000 * (2 * between - started - time.perf_counter())
        return html

    FragmentNode.render = timed
    client = Client(headers={{"host": "127.0.0.1"}})
    client.force_login(User.objects.get(username="reader"))
    for path in {paths}:
        rounds = defaultdict(list)
        for _ in range({rounds}):
            saved.clear()
            assert client.get(path).status_code == 200
            for name, milliseconds in saved.items():
                rounds[name].append(milliseconds)
        for name, times in rounds.items():
            print(f"{{path:24}}{{name:36}}{{statistics.median(times):5.1f}} ms")
"""

if __name__ == "__main__":
    site = big_site(0.1)
    ids = json.loads((site.data.parent / "ids.json").read_text())
    paths = [path.format(**ids) for path in [*MAIN.values(), "/reading/"]]
    print(site.shell(MEASURE.format(paths=paths, rounds=ROUNDS)))
