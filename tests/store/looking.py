ADDRESS = "I live at 14 Quillon Road."


def holds(folder, word):
    return [path.name for path in folder.rglob("*") if path.is_file() and word in path.read_bytes()]
