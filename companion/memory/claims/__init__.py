"""Claims: sentences about the user's life, with evidence and a lifetime.

The model writes them (`reading`), code checks them against the user's words (`checking`), and the model compares
them with what is known (`changes`). `ledger` stores them, and `timeline` works out what holds. `rulings` are the
user's changes, and `graph` is what the user browses.
"""
