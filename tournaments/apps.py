from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts.services import guests, owners, policy

        from . import selectors
        from .services import people

        policy.INVITATION_CHECKS.append(selectors.is_invitation)
        guests.NAME_CHOSEN.append(people.after_choosing)
        owners.HAND_OVERS.append(people.hand_over)
        user_signed_up.connect(people.after_sign_up)
