"""What is put together for one turn, and discarded after it.

`build.py` runs the stages in order: need, access, retrieve, rank, select, integrate, materialize.
"""
