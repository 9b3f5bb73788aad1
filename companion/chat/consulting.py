"""What a turn reads of the documents that aren't in its prompt whole: some passages, or all of one in sections."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from companion import ids, resources
from companion.cancel import Cancel
from companion.case.build import Case, build_case
from companion.case.stages.guidance import Guidance, may_be_a_request
from companion.chat import acting, pictures_again, table_questions
from companion.chat.prompt import hot_window
from companion.chat.prompt.assembly import Prompt, Surroundings
from companion.documents import attaching, queries, showing
from companion.documents.files import File
from companion.documents.reading_through import Reading
from companion.documents.showing import Shown
from companion.errors import BadReply, CompanionError, MessageTooLong
from companion.index import keywords, pieces, upkeep
from companion.index.pieces import NOTE, Piece
from companion.llm.replies import structured
from companion.llm.replies.stream import Listener
from companion.runtime import Runtime
from companion.store.database import Transaction
from companion.text import attached, parts, tokens, words
from companion.text.quoting import inert, one_line
from companion.text.sentences import asks
from companion.values import Delta, Progress

# A document is still being talked about for so many messages after it was attached or cited.
_RECENT_MESSAGES = 4
_MOST_NAMED, _TERSE_WORDS = 3, 3
# A passage with this many of a question's words, and this share of them, shows that it is a lookup.
_PLAIN_WORDS, _PLAIN_SHARE = 2, 0.6
# A new document is searched by meaning as far as it can be embedded in this time, likeliest passages first.
_EMBEDDING_SECONDS, _LIKELIEST = 15, 40
_WISH = structured.record(needs=structured.one_of(["lookup", "overview", "unrelated"]))
# What stands around a file's notes, and the reminder that goes with them.
_FRAME_TOKENS = 120


def typed_or_implied(text: str, around: Surroundings) -> str:
    """A message's words. A file that comes without any asks what it is."""
    has_text = bool(around.files.too_long) or any(each.file.text for each in around.files.own)
    return attached.words_of(text) or resources.prompt("documents.bare" if has_text else "documents.bare_picture")


def check_pictures(rt: Runtime, around: Surroundings) -> None:
    if any(each.file.picture and not each.file.text for each in around.files.own):
        attaching.require_vision(rt, around.frame.model)
    if any(file.picture and not file.text for file in around.files.too_long):
        raise MessageTooLong(
            "So many pictures, or so long a one, don't fit the model's window. Send less, or raise context_tokens."
        )


def prompt_for(
    rt: Runtime, text: str, around: Surroundings, case: Case, hear: Listener, cancel: Cancel
) -> tuple[Prompt, Case]:
    said = typed_or_implied(text, around)
    tell_of_whole_files(around, hear)
    with rt.db.read() as tx:
        files = list(around.files.too_long) or _meant(tx, said, around, case)
    if figure := figure_from_table(rt, attached.words_of(text), around, files, hear, cancel):
        return Prompt(figure, "", said), case.emptied()
    around = _with_picture_again(rt, around, case, hear)
    files = [file for file in files if file.ref not in around.files.refs]
    wish = _wish(rt, text, around, case, files, cancel) if files else "unrelated"
    if wish == "overview":
        return read_through(rt, said, around, files, hear, cancel), case.emptied()
    if wish == "lookup":
        case = _search(rt, said, around, case, files, hear, cancel)
    if case.guidance == "passages":
        _tell_what_was_searched(rt, around, case.passages, hear)
    return Prompt(around, case.text, said, beside_files(around, case)), case


def figure_from_table(
    rt: Runtime, said: str, around: Surroundings, others: Sequence[File], hear: Listener, cancel: Cancel
) -> Surroundings | None:
    """With the figure beside the message, if it asks for one from a table that is in view or among `others`."""
    recent = (
        each for row in reversed(around.hot[-_RECENT_MESSAGES:]) for each in around.files.earlier.get(row.ref, ())
    )
    files = [*(each.file for each in around.files.own), *others] or [each.file for each in recent]
    if not said or words.is_small_talk(said):
        return None
    if not (figure := table_questions.worked_out(files, said, acting.asker(rt, around, cancel))):
        return None
    hear(Delta("activity", figure.report))
    return replace(around, files=replace(around.files, own=(*around.files.own, figure)))


def _with_picture_again(rt: Runtime, around: Surroundings, case: Case, hear: Listener) -> Surroundings:
    if around.files.own or around.files.too_long:
        return around
    with rt.db.read() as tx:
        file = pictures_again.meant(tx, case)
    if not file or file.ref in around.files.refs or not attaching.can_see(rt, around.frame.model):
        return around
    frame, said = around.frame, tokens.estimate(f"{case.text}\n{case.need.text}")
    room = frame.room - said - frame.budget.outline - around.files.tokens
    if not (shown := showing.whole(replace(file, text=""), room - around.files.reach, can_see=True)):
        return around
    hear(Delta("activity", f"Looked at {file.name} again"))
    again = replace(shown, text=resources.prompt("documents.picture_again", name=one_line(file.name)))
    hot = tuple(hot_window.within(around.hot, room - again.tokens))
    return replace(around, hot=hot, files=replace(around.files, own=(again,)))


def tell_of_whole_files(around: Surroundings, hear: Listener) -> None:
    for shown in (each for each in around.files.own if each.report):
        hear(Delta("activity", shown.report))


def beside_files(around: Surroundings, case: Case | None) -> Guidance:
    """With a file in view, an answer may come from neither the user's words nor general knowledge."""
    if case and case.guidance == "recall" and around.frame.is_small and case.has_what_is_asked:
        return ""  # Its look-up would only delay the reply, or miss the answer.
    if case and case.guidance == "general" and around.frame.tools and may_be_a_request(case.need):
        case = None
    if case and (case.guidance == "passages" or not around.files.shown):
        return case.guidance
    return "file" if any(each.is_verbatim for each in around.files.own) else ""


def read_through(
    rt: Runtime, said: str, around: Surroundings, files: Sequence[File], hear: Listener, cancel: Cancel
) -> Prompt:
    """With the files beside the message: each whole if it fits, and otherwise as the model's notes on all of it."""
    frame, own = around.frame, list(around.files.own)
    room = frame.room - tokens.estimate(said) - frame.budget.outline - sum(each.tokens for each in own)
    for left, file in zip(range(len(files), 0, -1), files, strict=True):
        share = room // left
        shown = showing.whole(file, share, can_see=False) or _notes(rt, said, around, file, share, hear, cancel)
        hear(Delta("activity", shown.report))
        own.append(shown)
        room -= shown.tokens
    beside = replace(around.files, own=tuple(own), earlier={})
    around = replace(around, hot=tuple(hot_window.within(around.hot, room)), files=beside, pinned=())
    return Prompt(around, "", said, "file" if all(each.is_verbatim for each in own) else "overview")


def _notes(
    rt: Runtime, said: str, around: Surroundings, file: File, room: int, hear: Listener, cancel: Cancel
) -> Shown:
    reading = Reading(rt, around.frame.model, file, said, hear, cancel, around.private)
    try:
        return reading.finish(room - _FRAME_TOKENS)
    except CompanionError:
        for delta in reading.so_far():
            hear(delta)
        raise


def _meant(tx: Transaction, said: str, around: Surroundings, case: Case) -> list[File]:
    """The documents that the message may be about: those that it names, or else those of the last few messages."""
    if words.is_small_talk(said):
        return []
    sums_up = words.has_cue(said, "sums_up")
    found = {each.piece.row_id: each.piece for each in case.allowed if each.piece.source == NOTE}
    numbers = [ids.number("N", page.ref) for page in case.opened]
    numbers += [number for number, piece in found.items() if _is_named(tx, piece, said, case, sums_up=sums_up)]
    recent = around.hot[-_RECENT_MESSAGES:]
    if not any(numbers) and not around.files.own:
        refs = [file.ref for row in recent for file in around.files.earlier_too_long.get(row.ref, ())]
        numbers = [(ids.parse_note(ref) or (0, 0))[0] for ref in (*refs, *(ref for row in recent for ref in row.cited))]
        if sums_up and not (numbers or around.files.shown):
            numbers = [each.piece.row_id for each in case.allowed[:1] if each.piece.source == NOTE and each.coverage]
    files = (queries.load(tx, number) for number in dict.fromkeys(filter(None, numbers)))
    return list(islice((file for file in files if file.text and file.ref not in around.files.refs), _MOST_NAMED))


def _is_named(tx: Transaction, piece: Piece, said: str, case: Case, *, sums_up: bool) -> bool:
    """A folder of notes has everyday words for names, so one of those has to be named more plainly."""
    if words.fold(PurePath(piece.speaker).name) in words.fold(said):
        return True
    title = _title_terms(piece.speaker)
    shared = title.intersection(case.need.terms)
    if not shared or queries.is_followed(tx, piece.row_id):
        return bool(shared) and sums_up and shared == title
    return 2 * len(shared) >= len(title)


def _title_terms(name: str) -> set[str]:
    return {term for term in words.content_terms(parts.title_of(PurePath(name).name)) if not term.isdigit()}


def _wish(rt: Runtime, text: str, around: Surroundings, case: Case, files: Sequence[File], cancel: Cancel) -> str:
    """The model is asked, unless a passage plainly has what the message is about."""
    if not (said := attached.words_of(text)):
        return "overview"
    sums_up = words.has_cue(said, "sums_up")
    sought, found = _terms_found(case, files)
    if not sums_up and found >= max(_PLAIN_WORDS, _PLAIN_SHARE * sought):
        return "lookup"
    # A word or two beside a new file, which the file doesn't have, give a search nothing to go on: "tldr".
    if around.files.too_long and not found and len(said.split()) < _TERSE_WORDS and not asks(said):
        return "overview"
    # Told that "my lease ends soon", a small model would read the whole lease.
    is_news = case.need.kind == "news" and len(words.content_words(said)) > _TERSE_WORDS
    if is_news and not (sums_up or around.files.too_long):
        return "unrelated"
    names = one_line(", ".join(file.name for file in files))
    wish = "lookup"
    with suppress(BadReply):
        asked = resources.prompt("documents.wish", names=names, words=inert(tokens.shorten(said, 200)))
        wish = acting.asker(rt, around, cancel)(asked, _WISH)["needs"]
    return "lookup" if wish != "overview" and around.files.too_long else wish


def _terms_found(case: Case, files: Sequence[File]) -> tuple[int, int]:
    """How many terms the message has, and the most of them that one passage has."""
    terms = set(case.need.terms).difference(*(_title_terms(file.name) for file in files))
    refs = {file.ref for file in files}
    passages = (each.piece for each in case.allowed if each.piece.ref in refs)
    most = max((sum(f" {term} " in piece.terms for term in terms) for piece in passages), default=0)
    return len(terms), most


def _search(
    rt: Runtime, said: str, around: Surroundings, case: Case, files: Sequence[File], hear: Listener, cancel: Cancel
) -> Case:
    def report(progress: Progress) -> None:
        hear(Delta("waiting", f"Searching {', '.join(file.name for file in files)}", progress.done / progress.total))

    numbers = tuple(ids.number("N", file.ref) or 0 for file in files)
    with rt.db.read() as tx:
        documents = [pieces.of_note(tx, number) for number in numbers]
        likeliest = [
            each for one in documents for each in keywords.best_among(tx, one, list(case.need.terms), _LIKELIEST)
        ]
    in_order = list(dict.fromkeys([*likeliest, *(each for one in documents for each in one)]))
    upkeep.embed_for_a_while(rt, in_order, _EMBEDDING_SECONDS, report, cancel)
    return build_case(rt, said, replace(around.situation, searched=numbers), cancel)


def _tell_what_was_searched(rt: Runtime, around: Surroundings, passages: Sequence[Piece], hear: Listener) -> None:
    for number in dict.fromkeys(piece.row_id for piece in passages):
        with rt.db.read() as tx:
            file = queries.load(tx, number)
        own = [piece for piece in passages if piece.row_id == number]
        hear(Delta("activity", showing.searched(file, own, is_new=file in around.files.too_long)))
