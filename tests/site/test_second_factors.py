import json
import re
import time
from urllib.parse import parse_qs, urlsplit

import requests
from allauth.mfa.totp.internal import auth as totp

from tests.support.live import LiveSite


def test_with_two_factor_codes_a_password_is_not_enough(cast, client):
    password = {"login": "member", "password": "member"}
    client.post("/accounts/login/", password)
    client.post("/accounts/reauthenticate/", password)
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    client.post("/accounts/2fa/totp/activate/", {"code": code})
    client.logout()
    assert client.post("/accounts/login/", password).url == "/accounts/2fa/authenticate/"
    assert client.get("/g/film-club/").status_code == 404
    client.post("/accounts/2fa/authenticate/", {"code": code})
    assert client.get("/g/film-club/").status_code == 200


def test_openid_connect_signs_in_those_who_are_invited(stand_in, tmp_path):
    endpoints = {f"{name}_endpoint": f"{stand_in.url}/{name}" for name in ("authorization", "token", "userinfo")}
    answers = {
        "/.well-known/openid-configuration": endpoints | {"issuer": stand_in.url},
        "/token": {"access_token": "granted"},
        "/userinfo": {"sub": "1", "preferred_username": "newcomer"},
    }
    for path, body in answers.items():
        stand_in.answer(path, json.dumps(body), headers={"Content-Type": "application/json"})

    def sign_in(session):
        assert "/accounts/oidc/sso/login/" in session.get(f"{site.url}/accounts/login/").text
        login, form = f"{site.url}/accounts/oidc/sso/login/", {"csrfmiddlewaretoken": session.cookies["csrftoken"]}
        asked = parse_qs(urlsplit(session.post(login, form, allow_redirects=False).headers["Location"]).query)
        return session.get(asked["redirect_uri"][0], params={"code": "x", "state": asked["state"][0]}).text

    with LiveSite(tmp_path, OIDC_ISSUER=stand_in.url, OIDC_CLIENT_ID="id", OIDC_CLIENT_SECRET="secret") as site:
        session = requests.Session()
        assert "By invitation" in sign_in(session)
        session.get(re.search(r"one-time link: (\S+)", site.log)[1])
        assert "Where next, newcomer?" in sign_in(session)
