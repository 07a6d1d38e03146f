from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from accounts.models import User


class Command(BaseCommand):
    help = _("Turn off two-factor codes for someone who has lost their app and recovery codes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.named(username).first()
        if user is None:
            raise CommandError(_("Nobody is called %(name)s.") % {"name": username})
        Authenticator.objects.filter(user=user).delete()
        self.stdout.write(_("%(name)s now signs in with a password alone.") % {"name": user})
