from django.db import models


class Table(models.Model):
    def __str__(self) -> str:
        return f"Table {self.pk}"


class Event(models.Model):
    table = models.ForeignKey(Table, models.CASCADE)
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Event {self.pk}"
