import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("is_pending", models.BooleanField(default=True)),
                ("declined_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_table_at_a_time",
        ),
        migrations.AddField(
            model_name="seat",
            name="chat_read",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="finished_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="kind",
            field=models.CharField(
                choices=[("live", "Live"), ("bot", "Bot"), ("daily", "Daily")],
                default="live",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="clock",
            field=models.CharField(
                choices=[
                    ("standard", "Standard"),
                    ("fast", "Fast"),
                    ("daily", "Daily"),
                    ("none", "No clock"),
                ],
                default="standard",
                max_length=8,
                verbose_name="clock",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="closing",
            field=models.CharField(
                blank=True,
                choices=[
                    ("expired", "Expired"),
                    ("declined", "Declined"),
                    ("left", "A player left"),
                    ("absent", "A player did not come"),
                    ("cancelled", "Cancelled"),
                ],
                max_length=10,
                verbose_name="why it closed",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="extension_seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="host",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="may_rate",
            field=models.BooleanField(default=True, verbose_name="may be rated"),
        ),
        migrations.AddField(
            model_name="table",
            name="turn_seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "finished_at"], name="seat_finished"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["clock", "status", "created_at"], name="table_clock"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True), models.Q(("kind", "daily"), _negated=True)),
                fields=("player", "kind"),
                name="one_table_of_a_kind",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reservations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reservations",
                to="games.table",
            ),
        ),
        migrations.AddIndex(
            model_name="reservation",
            index=models.Index(
                fields=["player", "is_pending"],
                name="reservation_pending",
            ),
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(fields=("table", "index"), name="one_reservation"),
        ),
    ]
