import re
from collections.abc import Iterator

from wiki.transfer import records
from wiki.transfer.report import Report
from wiki.transfer.yioop import passwords, values
from wiki.transfer.yioop.database import Database, Row

ROOT, VISITORS = 1, 2
ACTIVE = ADMIN_ROLE = 1
BCRYPT = re.compile(r"\$2[aby]\$(?:0[4-9]|1[0-6])\$[./A-Za-z0-9]{53}")


def read(database: Database, report: Report) -> Iterator[records.Person]:
    admins = {row["USER_ID"] for row in database.rows("USER_ROLE", "WHERE ROLE_ID = ?", ADMIN_ROLE)}
    ledgers = database.by("USER_ID", "CREDIT_LEDGER", "ORDER BY TIMESTAMP, rowid")
    for row in database.rows("USERS", "WHERE USER_ID <> ? ORDER BY USER_ID", VISITORS):
        name, email = values.text(row["USER_NAME"]), values.text(row["EMAIL"])
        yield records.Person(
            key=str(row["USER_ID"]),
            username=name,
            first_name=values.text(row["FIRST_NAME"]),
            last_name=values.text(row["LAST_NAME"]),
            email="" if email.endswith("@dev.null") else email,
            password=_password(row, name, row["USER_ID"] in admins | {ROOT}, report),
            active=values.number(row["STATUS"]) == ACTIVE,
            admin=row["USER_ID"] in admins,
            joined=values.moment(row["CREATION_TIME"]),
            credits=_balance(ledgers[row["USER_ID"]], name, report),
        )


def _password(row: Row, name: str, is_admin: bool, report: Report) -> str:
    """Only admins' are tried for emptiness, which is slow. The hasher refuses anyone's empty password."""
    hashed = values.text(row["PASSWORD"])
    if BCRYPT.fullmatch(hashed) and not (is_admin and passwords.matches("", hashed)):
        return f"{passwords.YioopPasswordHasher.algorithm}${hashed}"
    report.note(name, "the password is empty or unreadable; set one with the changepassword command")
    return ""


def _balance(ledger: list[Row], name: str, report: Report) -> int:
    """Yioop's running balance misses entries made within one second."""
    total = sum(values.number(entry["AMOUNT"]) for entry in ledger)
    if ledger and (stored := values.number(ledger[-1]["BALANCE"])) != total:
        report.note(name, f"Yioop shows {stored} credits, but the ledger adds up to {total}, which is what counts")
    return total
