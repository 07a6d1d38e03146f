from django.db import models


class Lock(models.Model):
    """A row to lock, for work that must take turns and has no row of its own."""

    name = models.CharField(primary_key=True, max_length=32)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def hold(cls, name: str) -> None:
        """Until the transaction ends."""
        cls.objects.select_for_update().get_or_create(name=name)
