"""The garage: building rigs, and making and importing creatures."""
