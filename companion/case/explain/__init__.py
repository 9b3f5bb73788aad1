"""Why a reply had the sources that it had, and not others."""
