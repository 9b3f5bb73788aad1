"""The user's files: attachments and followed folders."""
