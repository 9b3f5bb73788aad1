"""Claims: typed statements with evidence and a lifetime.

`proposals` reads sentences, `judge` has the model choose among the readings, `ledger` stores them, and
`timeline` works out what holds. `rulings` are the user's changes, and `graph` is what the user browses.
"""
