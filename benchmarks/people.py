"""Sign in the people who are named, on the site or the bare loop that the environment names."""

import json
import sys

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import Client


def _sign_in(name: str, *, staff: bool = False) -> dict[str, str]:
    user, _made = get_user_model().objects.get_or_create(username=name, is_staff=staff)
    client, token = Client(), ""
    client.force_login(user)
    if apps.is_installed("accounts"):
        from accounts.services import tokens

        token = tokens.issue(user=user)
    return {"name": name, "session": client.cookies["cluedo_session"].value, "token": token}


def main() -> None:
    django.setup()
    with transaction.atomic():
        players = map(_sign_in, sys.argv[1:])
        print(json.dumps([*players, _sign_in("Steward", staff=True)]))


if __name__ == "__main__":
    main()
