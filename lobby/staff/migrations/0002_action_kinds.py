from django.db import migrations, models

import lobby.staff.models


class Migration(migrations.Migration):
    dependencies = [("staff", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="staffaction",
            name="kind",
            field=models.CharField(
                choices=lobby.staff.models.action_kinds, max_length=32, verbose_name="action"
            ),
        ),
    ]
