from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "cluedo_site.moderation"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        import_module("cluedo_site.moderation.notices")
        site = import_module("cluedo_site.moderation.site")
        password_reset.connect(site.tell_of_reset)
