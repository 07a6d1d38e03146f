from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_puzzle_clues"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="story",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="talk",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="rival",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="playnowchoice",
            name="rival",
            field=models.CharField(default="any", max_length=16),
        ),
        migrations.AddField(
            model_name="playnowchoice",
            name="suspect",
            field=models.CharField(default="any", max_length=16),
        ),
        migrations.AddField(
            model_name="seat",
            name="rival",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
