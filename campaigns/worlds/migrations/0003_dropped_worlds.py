from django.db import migrations, models

# The journal's old sectors get the new column too, so that what was done before this can still be undone.
KEEP_UNDO = """
    UPDATE core_journalrow SET old = '{"dropped": []}' || old WHERE table_name = 'worlds_sector' AND old IS NOT NULL;
    UPDATE core_action SET migrations = migrations || '{"worlds": "0003_dropped_worlds"}'
    WHERE migrations ->> 'worlds' = '0002_imports_and_lanes';
"""


class Migration(migrations.Migration):
    dependencies = [
        ("worlds", "0002_imports_and_lanes"),
    ]

    operations = [
        migrations.AddField(
            model_name="sector",
            name="dropped",
            field=models.JSONField(default=list),
        ),
        migrations.RunSQL([KEEP_UNDO], migrations.RunSQL.noop),
    ]
