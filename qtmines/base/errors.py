"""The one kind of failure that players are shown."""


class UserError(Exception):
    """A file or request that cannot be served. Its text is a translated, whole sentence."""
