from .friends import Block, Friendship
from .owners import Owned, Visitor
from .policy import Signup, SignupLink, SitePolicy
from .sanctions import BannedAddress, Sanction
from .users import ApiToken, Avatar, GuestLink, OwnerInvitation, Theme, User, UserManager

__all__ = [
    "ApiToken",
    "Avatar",
    "BannedAddress",
    "Block",
    "Friendship",
    "GuestLink",
    "Owned",
    "OwnerInvitation",
    "Sanction",
    "Signup",
    "SignupLink",
    "SitePolicy",
    "Theme",
    "User",
    "UserManager",
    "Visitor",
]
