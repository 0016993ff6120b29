from django.db import migrations, models

# No journalled table changes, so what was done before this can still be undone.
RESTAMP = "UPDATE core_action SET migrations = migrations || '{\"core\": \"%s\"}' WHERE migrations ->> 'core' = '%s'"
BEFORE, AFTER = "0002_journal", "0003_quick_history"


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
            model_name="event",
            index=models.Index(
                condition=models.Q(("secret", True)), fields=["campaign", "id"], name="event_secret"
            ),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(
                condition=models.Q(("kind", "cleared")), fields=["campaign", "event"], name="mark_cleared"
            ),
        ),
        migrations.RunSQL(RESTAMP % (AFTER, BEFORE), RESTAMP % (BEFORE, AFTER)),
    ]
