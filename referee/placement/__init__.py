"""Where the camera is: advice on placing it, and profiles that override what is automatic."""

from referee.placement.advice import Advice, check_picture, explain_card, lasting_advice
from referee.placement.applied import Placement, orient
from referee.placement.profile import Profile
from referee.placement.shelf import load_profile, profile_names, save_profile

__all__ = [
    "Advice",
    "Placement",
    "Profile",
    "check_picture",
    "explain_card",
    "lasting_advice",
    "load_profile",
    "orient",
    "profile_names",
    "save_profile",
]
