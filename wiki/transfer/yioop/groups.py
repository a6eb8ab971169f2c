from wiki.groups.models import JoinRule, Level, Membership, Voting
from wiki.transfer import records
from wiki.transfer.report import Report
from wiki.transfer.yioop import values
from wiki.transfer.yioop.database import Database, Row
from wiki.transfer.yioop.threads import lifetime_of

Status = Membership.Status

JOIN_RULES = {1: JoinRule.INVITATION, 2: JoinRule.UNLISTED, 3: JoinRule.REQUEST, 4: JoinRule.OPEN}
SMALLEST_FEE = 20
LEVELS = {2: Level.READ, 3: Level.COMMENT, 4: Level.POST, 5: Level.EDIT}
VOTING = {1: Voting.UP, 2: Voting.UP_AND_DOWN}
STATUSES = {1: Status.ACTIVE, 2: Status.REQUESTED, 3: Status.BANNED, 4: Status.INVITED}


def read(database: Database, row: Row, report: Report) -> records.Group:
    """A group's rules and members. Where Waypost has no such rule, it gets a stricter one."""
    name, joining = values.text(row["GROUP_NAME"]), values.number(row["REGISTER_TYPE"])
    rule, level = JOIN_RULES.get(joining, JoinRule.INVITATION), LEVELS.get(values.number(row["MEMBER_ACCESS"]))
    statuses = STATUSES
    if joining >= SMALLEST_FEE:
        rule = JoinRule.UNLISTED
        report.note(name, f"the joining fee of {joining} credits; people with the link may ask to join")
    if not level:
        rule, statuses = JoinRule.INVITATION, STATUSES | {1: Status.REQUESTED, 4: Status.REQUESTED}
        report.note(name, "its members could not read it, so it is private and they wait for the owner's approval")
    if values.number(row["ENCRYPTION"]):
        report.note(name, "its posts are no longer stored encrypted")
    members = [
        records.Member(person=str(member["USER_ID"]), status=status, since=values.moment(member["JOIN_DATE"]))
        for member in database.rows("USER_GROUP", "WHERE GROUP_ID = ?", row["GROUP_ID"])
        if (status := statuses.get(values.number(member["STATUS"])))
    ]
    return records.Group(
        key=str(row["GROUP_ID"]),
        name=name,
        owner=str(row["OWNER_ID"]),
        join_rule=rule,
        member_level=int(level or Level.READ),
        voting=VOTING.get(values.number(row["VOTE_ACCESS"]), Voting.OFF),
        post_lifetime=lifetime_of(row),
        created=values.moment(row["CREATED_TIME"]),
        members=members,
    )
