"""Helpers for "Why can't I…?". Each game's `rules/why_not.py` gives its questions and answers."""

from typing import NamedTuple

from chaguan.core.errors import IllegalAction
from chaguan.core.view import View
from chaguan.core.words import Paragraph, paragraph


class Question(NamedTuple):
    question: Paragraph
    answer: Paragraph


def refusal_of(view: View, action: str) -> IllegalAction | None:
    """Return the error that the action would raise, or None if it is legal."""
    try:
        view.read_action(action)
    except IllegalAction as refusal:
        return refusal
    return None


def as_answer(refusal: IllegalAction) -> Paragraph:
    """Turn an error into a paragraph with the same words."""
    values = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in refusal.values.items()
    }
    return paragraph(f"error.{refusal.code}", **values)


def answer_to(view: View, action: str) -> Paragraph:
    """Say why the action cannot be played, or else that it can."""
    refusal = refusal_of(view, action)
    return as_answer(refusal) if refusal else paragraph("answer.you-can")
