from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in

        from .services import owners

        user_logged_in.connect(owners.after_signing_in)
        # A worker must know every kind of notice, though it serves no page that imports them.
        import_module("accounts.services.friends")
        import_module("accounts.services.reset_links")
