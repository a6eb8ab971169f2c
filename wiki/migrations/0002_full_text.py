from django.db import migrations

ADD = "INSERT INTO wiki_fulltext(rowid, title, body) VALUES (new.id, new.title, new.body);"
DROP = "INSERT INTO wiki_fulltext(wiki_fulltext, rowid, title, body) VALUES ('delete', old.id, old.title, old.body);"

STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE wiki_fulltext USING fts5"
        "(title, body, content='wiki_searchentry', content_rowid='id', tokenize='ascii', prefix='2 3')",
        "INSERT INTO wiki_fulltext(wiki_fulltext, rank) VALUES ('rank', 'bm25(8, 1)')",
        f"CREATE TRIGGER wiki_fulltext_insert AFTER INSERT ON wiki_searchentry BEGIN {ADD} END",
        f"CREATE TRIGGER wiki_fulltext_delete AFTER DELETE ON wiki_searchentry BEGIN {DROP} END",
        f"CREATE TRIGGER wiki_fulltext_update AFTER UPDATE ON wiki_searchentry BEGIN {DROP} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE wiki_searchentry ADD COLUMN vector tsvector GENERATED ALWAYS AS"
        " (setweight(to_tsvector('simple', title), 'A') || to_tsvector('simple', left(body, 400000))) STORED",
        "CREATE INDEX wiki_searchentry_vector ON wiki_searchentry USING gin (vector)",
    ],
}


def create_index(apps, schema_editor):
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("wiki", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
