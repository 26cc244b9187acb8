import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="connection", name="is_hidden", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="connection",
            name="expires_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.CreateModel(
            name="OutboxJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handler", models.CharField(max_length=100, verbose_name="handler")),
                ("payload", models.JSONField()),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="created at"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(db_index=True, null=True, verbose_name="next attempt"),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
            ],
            options={
                "verbose_name": "outbox job",
                "verbose_name_plural": "outbox",
                "default_permissions": ["view"],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="animation",
            field=models.CharField(
                choices=[("slow", "Slow"), ("normal", "Normal"), ("fast", "Fast"), ("off", "Off")],
                default="normal",
                max_length=8,
                verbose_name="Animations",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="bot_pace",
            field=models.CharField(
                choices=[
                    ("slow", "Slow"),
                    ("normal", "Normal"),
                    ("fast", "Fast"),
                    ("instant", "Instant"),
                ],
                default="normal",
                max_length=8,
                verbose_name="The bot’s pace",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="challenges_from",
            field=models.CharField(
                choices=[("anyone", "Anyone"), ("friends", "Friends only"), ("nobody", "Nobody")],
                default="anyone",
                max_length=8,
                verbose_name="Take challenges from",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="coach",
            field=models.BooleanField(default=False, verbose_name="Coach"),
        ),
        migrations.AddField(
            model_name="player",
            name="colours",
            field=models.CharField(blank=True, max_length=16, verbose_name="Colours"),
        ),
        migrations.AddField(
            model_name="player",
            name="emblem",
            field=models.CharField(blank=True, max_length=16, verbose_name="Emblem"),
        ),
        migrations.AddField(
            model_name="player",
            name="hides_online",
            field=models.BooleanField(default=False, verbose_name="Hide that I am online"),
        ),
        migrations.AddField(
            model_name="player",
            name="is_guest",
            field=models.BooleanField(default=False, verbose_name="guest"),
        ),
        migrations.AddField(
            model_name="player",
            name="is_program",
            field=models.BooleanField(default=False, verbose_name="program"),
        ),
        migrations.AddField(
            model_name="player",
            name="last_seen_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="last seen"),
        ),
        migrations.AddField(
            model_name="player",
            name="quick_play",
            field=models.BooleanField(blank=True, null=True, verbose_name="Quick play"),
        ),
        migrations.AddField(
            model_name="player",
            name="shows_error_rate",
            field=models.BooleanField(default=False, verbose_name="Show my error rate to others"),
        ),
        migrations.AddField(
            model_name="player",
            name="vibrate",
            field=models.BooleanField(default=False, verbose_name="Vibrate on my turn"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["last_seen_at"], name="player_last_seen"),
        ),
    ]
