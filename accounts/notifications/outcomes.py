class UndeliverableError(Exception):
    """Trying again would not help."""
