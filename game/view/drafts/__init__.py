"""A move put together by picks and then confirmed, for a seat that has no pointer to rest on things."""
