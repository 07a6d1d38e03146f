from datetime import datetime, timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Holiday, SleepingHours

DAYS_A_YEAR = 21
YEAR = timedelta(days=365)


def sleeping_hours(user: User) -> SleepingHours | None:
    return SleepingHours.objects.filter(user=user).first()


def holidays_ahead(user: User) -> QuerySet[Holiday]:
    return user.holidays.filter(ends_at__gt=timezone.now())


def days_of(start: datetime, end: datetime) -> int:
    """A day begun counts whole. The hour allows for the night that the clocks go back."""
    return max(ceil((end - start - timedelta(hours=1)) / timedelta(days=1)), 1)


def days_left(user: User) -> int:
    """A holiday counts from when it is booked until a year after it ends."""
    counted = user.holidays.filter(ends_at__gt=timezone.now() - YEAR)
    return max(DAYS_A_YEAR - sum(days_of(h.starts_at, h.ends_at) for h in counted), 0)
