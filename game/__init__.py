"""Full Tilt: tabletop vehicle chases on a square grid."""
