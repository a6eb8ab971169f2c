from django.db import migrations

STATEMENTS = {
    "sqlite": [
        f"CREATE TRIGGER wiki_credits_no_{verb} BEFORE {verb} ON wiki_credits_entry"
        " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        "CREATE FUNCTION wiki_credits_refuse() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only'; END $$",
        "CREATE TRIGGER wiki_credits_append_only BEFORE UPDATE OR DELETE ON wiki_credits_entry"
        " FOR EACH ROW EXECUTE FUNCTION wiki_credits_refuse()",
    ],
}


def guard_ledger(apps, schema_editor):
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("wiki_credits", "0001_initial")]
    operations = [migrations.RunPython(guard_ledger)]
