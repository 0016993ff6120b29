from django.db import migrations, models

# No journalled table changes, so what was done before this can still be undone.
RESTAMP = "UPDATE core_action SET migrations = migrations || '{\"core\": \"%s\"}' WHERE migrations ->> 'core' = '%s'"
BEFORE, AFTER = "0002_journal", "0003_quick_history"
# Clearing the inbox used to dismiss each event by itself. The last of them now stands for all before it.
MARK_CLEARINGS = """
    SELECT set_config('starpurser.action', 'bypass', true);
    UPDATE core_mark SET kind = 'cleared' WHERE id IN (
        SELECT DISTINCT ON (action_id) mark.id FROM core_mark AS mark JOIN core_action AS action ON action.id = action_id
        WHERE action.name = 'core.dismiss_all' ORDER BY action_id, event_id DESC
    );
    SELECT set_config('starpurser.action', '', true);
"""


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_journal"),
    ]

    operations = [
        migrations.AlterField(
            model_name="mark",
            name="kind",
            field=models.CharField(
                choices=[
                    ("dismissed", "Dismissed"),
                    ("cleared", "Cleared"),
                    ("revealed", "Revealed"),
                    ("amended", "Amended"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "day"], name="event_day"),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(
                condition=models.Q(("kind", "cleared")), fields=["campaign", "event"], name="mark_cleared"
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="action",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=models.DO_NOTHING,
                related_name="+",
                to="core.action",
            ),
        ),
        migrations.AddIndex(
            model_name="event", index=models.Index(fields=["action", "id"], name="event_action")
        ),
        *(
            operation
            for side in ("from_account", "to_account")
            for operation in (
                migrations.RemoveIndex(model_name="entry", name=f"entry_{side}"),
                migrations.AddIndex(
                    model_name="entry",
                    index=models.Index(
                        fields=[side, "day", "id", "category"],
                        include=["amount"],
                        condition=models.Q((f"{side}__isnull", False)),
                        name=f"entry_{side}",
                    ),
                ),
            )
        ),
        migrations.RunSQL([MARK_CLEARINGS], migrations.RunSQL.noop),
        migrations.RunSQL(RESTAMP % (AFTER, BEFORE), RESTAMP % (BEFORE, AFTER)),
    ]
