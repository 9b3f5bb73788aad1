"""Documents: how soon a PDF can be searched, and how well it is answered from.

    python -m benchmarks.documents speed
    python -m benchmarks.documents passages|answers FOLDER [--half aside]
    python -m benchmarks.documents summary FILE

`speed` makes its own PDFs. FOLDER holds the PDFs that `questions.toml` names. `passages` calls no chat model, and
counts the questions whose evidence is recalled. `summary` prints a summary to be read.
"""
