from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts.services import guests, owners, policy

        from . import selectors
        from .services import people

        policy.INVITATION_CHECKS.append(selectors.is_invitation)
        # First, since tournaments are locked before lobbies and games.
        guests.NAME_CHOSEN.insert(0, people.after_choosing)
        owners.HAND_OVERS.insert(0, people.hand_over)
        user_signed_up.connect(people.after_sign_up)
