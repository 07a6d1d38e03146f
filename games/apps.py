from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts import names
        from accounts.services import guests, owners, policy

        from .daily import attempts
        from .presentation.rivals import RIVALS
        from .selectors import guests as guest_selectors
        from .selectors import lobbies
        from .services import guests as guest_services
        from .services.lobbies import guest_names

        names.CHARACTERS.extend(rival.name for rival in RIVALS.values())
        policy.INVITATION_CHECKS.append(lobbies.is_invitation)
        guests.SEAT_CHECKS.append(guest_selectors.has_a_shared_seat)
        guests.LEFT_BEHIND.append(guest_selectors.left_behind)
        owners.HAND_OVERS.append(guest_services.hand_over)
        owners.HAND_OVERS.append(attempts.join_twins)
        guests.NAME_CHOSEN.append(guest_names.after_choosing)
        user_signed_up.connect(guest_names.after_sign_up)
        # A worker must know every kind of notice, though it serves no page that imports them.
        import_module("games.services.notices.notice_kinds")
