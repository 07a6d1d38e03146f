from django.conf import settings
from django.http import HttpRequest


def mail(request: HttpRequest) -> dict[str, bool]:
    return {"mail_enabled": settings.MAIL_ENABLED}
