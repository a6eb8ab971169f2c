"""The stand-in, and what Waypost sends it, against Stripe's own description of its API."""

import gzip
import json
import re
import uuid
from collections import defaultdict
from pathlib import Path

import pytest
import yaml

from wiki.credits import purchases, reconcile, redemptions
from wiki.home.departures import delete_account

TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}


def alternatives(schema):
    return schema.get("anyOf", [schema])


def check_parameter(schema, name, value):
    for part in re.findall(r"\w+", name):
        schema = next(s for s in alternatives(schema) if "items" in s or "properties" in s)
        schema = schema["items"] if part.isdigit() else schema["properties"][part]
    assert value in schema.get("enum", [value]), name
    assert schema.get("type") != "integer" or value.isdigit(), name


def check_object(spec, examples, found):
    properties = spec["components"]["schemas"][found["object"]]["properties"]
    for name, value in found.items():
        assert name in examples[found["object"]], name
        schema = properties[name]
        if value is None:
            assert schema.get("nullable"), name
        else:
            assert any(isinstance(value, TYPES.get(s.get("type"), dict)) for s in alternatives(schema)), name
            assert value in schema.get("enum", [value]), name


@pytest.fixture
def every_call(cast, wallet, stripe, deliver):
    redemptions.start_onboarding(cast.member, "http://localhost/")
    redemptions.redeem(cast.member, 100, uuid.uuid4())
    deliver(stripe.dispute(stripe.sessions[0], "needs_response"))
    purchases.start_checkout(cast.outsider, 1000, uuid.uuid4(), "http://localhost/")
    delete_account(cast.outsider, erase_posts=False)
    deliver(stripe.pay(stripe.sessions[1]))
    assert list(reconcile.differences()) == []


def test_each_call_sends_the_parameters_that_were_checked_against_stripes_description(every_call, stripe):
    sent = defaultdict(set)
    for method, path, parameters, _reply in stripe.calls:
        call = re.sub(r"\w+_\d+$", "{id}", f"{method} {path}")
        sent[call] |= set(parameters)
    expected = json.loads(Path(__file__).with_name("stripe_calls.json").read_text())
    assert {call: sorted(names) for call, names in sent.items()} == expected


def test_every_request_and_reply_fits_stripes_description(shared, every_call, stripe):
    spec = yaml.load(
        gzip.decompress((shared / "data/stripe/openapi-2023-08-16.yaml.gz").read_bytes()), yaml.CSafeLoader
    )
    examples = json.loads((shared / "data/stripe/fixtures.json").read_text())["resources"]
    paths = {re.sub(r"{\w+}", "{}", path): operations for path, operations in spec["paths"].items()}
    for method, path, sent, reply in stripe.calls:
        if path.startswith("/v2/"):  # These are newer than the description. mypy checks them against Stripe's types.
            continue
        sent.pop("managed_payments[enabled]", None)
        operation = paths[re.sub(r"\w+_\d+$", "{}", path)][method]
        if method == "post":
            schema = operation["requestBody"]["content"]["application/x-www-form-urlencoded"]["schema"]
            assert set(schema.get("required", [])) <= {name.partition("[")[0] for name in sent}
        else:
            schema = {"properties": {parameter["name"]: parameter["schema"] for parameter in operation["parameters"]}}
        for name, value in sent.items():
            check_parameter(schema, name, value)
        for found in reply.get("data", [reply]):
            check_object(spec, examples, found)
    assert len({(method, re.sub(r"_\d+", "", path)) for method, path, *_ in stripe.calls}) == 12
