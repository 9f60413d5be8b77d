"""The lie of a road and of the land round it, as a pure function of a stream of luck."""
