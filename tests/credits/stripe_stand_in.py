"""As much of Stripe as Waypost uses, on loopback, with the faults that matter for money."""

import hashlib
import hmac
import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

WEBHOOK_SECRET = "whsec_test"


class StripeStandIn(ThreadingHTTPServer):
    """`fault` makes each new transfer fail: "refuse" it, "drop" the request, or "lose" the answer after doing it."""

    request_queue_size = 100

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.lock = f"http://127.0.0.1:{self.server_port}", threading.Lock()
        self.settings = {
            "STRIPE_API_BASE": self.url,
            "STRIPE_SECRET_KEY": "sk_test_x",
            "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET,
        }
        self.objects, self.by_key, self.calls, self.fault = defaultdict(list), {}, [], None
        self.payouts = "manual"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def add(self, path, name, **fields):
        made = {"id": f"{name[:3]}_{len(self.objects[path])}", "object": name, **fields}
        self.objects[path].append(made)
        return made

    def get(self, path, query):
        if path == "/v1/account":
            settings = {"payouts": {"schedule": {"interval": self.payouts}}}
            return 200, {"id": "acct_own", "object": "account", "country": "US", "settings": settings}
        if path.count("/") > 2 and path != "/v1/checkout/sessions":
            collection, _, wanted = path.rpartition("/")
            return 200, next(row for row in self.objects[collection] if row["id"] == wanted)
        filters = {name: value for name, value in query.items() if name != "limit"}
        rows = [row for row in self.objects[path] if filters.items() <= row.items()]
        return 200, {"object": "list", "data": rows, "has_more": False, "url": path}

    def post(self, path, form):
        match path:
            case "/v1/checkout/sessions" if form.get("managed_payments[enabled]") != "false":
                return refusal("Managed Payments is enabled by default on your account.")
            case "/v1/checkout/sessions":
                return 200, self.add(
                    path,
                    "checkout.session",
                    client_reference_id=form["client_reference_id"],
                    amount_total=int(form["line_items[0][price_data][unit_amount]"]),
                    currency="usd",
                    payment_status="unpaid",
                    payment_intent=None,
                    url=f"{self.url}/hosted",
                )
            case "/v1/refunds":
                session = next(row for row in self.sessions if row["payment_intent"] == form["payment_intent"])
                self.refund(session, session["amount_total"])
                return 200, self.add(path, "refund", payment_intent=form["payment_intent"])
            case "/v2/core/accounts" if self.fault == "no connect":
                return refusal("You have not signed up for Connect.")
            case "/v2/core/accounts":
                account = self.add("/v1/accounts", "account", payouts_enabled=False)
                return 200, {"id": account["id"], "object": "v2.core.account"}
            case "/v1/account_links":
                next(row for row in self.objects["/v1/accounts"] if row["id"] == form["account"])["payouts_enabled"] = (
                    True
                )
                return 200, {"object": "account_link", "url": f"{self.url}/hosted"}
            case "/v1/transfers" if self.fault == "refuse":
                return 400, {
                    "error": {"type": "invalid_request_error", "code": "balance_insufficient", "message": "No."}
                }
        fields = {name: form[name] for name in ("destination", "transfer_group")}
        return 200, self.add(path, "transfer", amount=int(form["amount"]), amount_reversed=0, **fields)

    # What happens at Stripe's end. Each returns the webhook that it would send.

    def pay(self, session):
        session.update(payment_status="paid", payment_intent=f"pi_{session['id']}")
        self.add("/v1/charges", "charge", payment_intent=session["payment_intent"], amount_refunded=0)
        return event("checkout.session.completed", session)

    def refund(self, session, cents):
        charge = self.get("/v1/charges", {"payment_intent": session["payment_intent"]})[1]["data"][0]
        charge["amount_refunded"] = min(session["amount_total"], charge["amount_refunded"] + cents)
        return event("charge.refunded", charge)

    def dispute(self, session, status):
        fields = {"payment_intent": session["payment_intent"]}
        earlier = self.get("/v1/disputes", fields)[1]["data"]
        dispute = (
            earlier[0] if earlier else self.add("/v1/disputes", "dispute", amount=session["amount_total"], **fields)
        )
        dispute["status"] = status
        return event("charge.dispute.updated", dispute)

    @property
    def sessions(self):
        return self.objects["/v1/checkout/sessions"]

    @property
    def transferred(self):
        return sum(row["amount"] for row in self.objects["/v1/transfers"])


def refusal(message):
    return 400, {"error": {"type": "invalid_request_error", "message": message}}


def event(kind, subject):
    return json.dumps({"id": "evt_1", "object": "event", "type": kind, "data": {"object": subject}})


def signed(payload, secret=WEBHOOK_SECRET):
    now = int(time.time())
    signature = hmac.new(secret.encode(), f"{now}.{payload}".encode(), hashlib.sha256).hexdigest()
    return {"Stripe-Signature": f"t={now},v1={signature}"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if not url.path.startswith("/v1/"):
            return self.answer(200, "Stripe's own page")
        query = dict(parse_qsl(url.query))
        with self.server.lock:
            status, body = self.server.get(url.path, query)
            self.server.calls.append(("get", url.path, query, json.loads(json.dumps(body))))
        return self.answer(status, body)

    def do_POST(self):
        stripe, key = self.server, self.headers["Idempotency-Key"]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        form = json.loads(body) if self.path.startswith("/v2/") else dict(parse_qsl(body))
        fault = stripe.fault if self.path == "/v1/transfers" else None
        if fault == "drop":
            return
        with stripe.lock:
            if key not in stripe.by_key:
                stripe.by_key[key] = stripe.post(self.path, form)
            stripe.calls.append(("post", self.path, form, stripe.by_key[key][1]))
        if fault != "lose":
            self.answer(*stripe.by_key[key])

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
