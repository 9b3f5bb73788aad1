"""What code says in the model's place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    text: str
    awaits_confirmation: bool = False
    is_stored_as_a_reply: bool = False
    """Otherwise it belongs to a forget, and goes with the request when that is carried out."""
    about: tuple[str, ...] = ()
    """The reminders that it tells of."""
    shown: tuple[str, ...] = ()
    """The messages whose words it may repeat."""
    leaves_a_question: bool = False
    """The message also asked something, which the model goes on to answer."""
