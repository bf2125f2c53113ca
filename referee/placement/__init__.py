"""Where the camera is: advice on placing it, and profiles that override what is automatic."""

from referee.placement.advice import explain_card
from referee.placement.applied import Placement
from referee.placement.profile import Profile, load_profile, remembered_profile, save_profile

__all__ = ["Placement", "Profile", "explain_card", "load_profile", "remembered_profile", "save_profile"]
