"""Apart from the filling: PostgreSQL alters no table that its transaction has written to."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_terms_and_seats")]
    operations = [
        migrations.RemoveIndex(model_name="table", name="table_uncounted"),
        migrations.RemoveField(model_name="table", name="dice_counted"),
    ]
