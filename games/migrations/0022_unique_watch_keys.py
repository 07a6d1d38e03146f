from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0021_give_screens_watch_keys")]

    operations = [
        migrations.AlterField(
            model_name="screen",
            name="watch_key",
            field=models.CharField(max_length=22, unique=True),
        ),
    ]
