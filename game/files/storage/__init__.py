"""Reading within limits, and writing without loss."""
