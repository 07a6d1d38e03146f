from .friends import Block, Friendship
from .policy import Signup, SignupLink, SitePolicy
from .users import ApiToken, Avatar, OwnerInvitation, Theme, User, UserManager

__all__ = [
    "ApiToken",
    "Avatar",
    "Block",
    "Friendship",
    "OwnerInvitation",
    "Signup",
    "SignupLink",
    "SitePolicy",
    "Theme",
    "User",
    "UserManager",
]
