"""Other programs' text as plain words, with nothing in it that leads back to an account."""

import re
from html import unescape

from game import limits
from game.files.bestiary.values import shortened
from game.files.schema.spelling import tidy

LONGEST_SOURCE = 5 * limits.TEXT_LENGTH

_CODE = re.compile(r"<(script|style)\b.*?(?:</\1>|$)", re.I | re.S)
_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h\d|t[rdh]|section|blockquote)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z!][^<>]*>", re.I)
_BEYOND_TAG = re.compile(
    r"\[/?(?:rollable|spells?|condition|items?|magicitem|skill|action|sense|monsters?|rules?)]"
)
_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})]\([^()\s]{0,2000}\)")
_ADDRESS = re.compile(
    r"(?:\b(?:https?|ftp)://|\bwww\.|\b(?:dndbeyond\.com|ddb\.ac)/)[^\s<>\"]*|(?<![\w.+-])[\w.+-]++@[\w-]++\.[a-z][\w.]*",
    re.I,
)


def without_links(text: str) -> str:
    """A Markdown link keeps its words. Pictures and bare addresses go."""
    return _ADDRESS.sub("", _MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], text))


def plain(html: str, longest: int = limits.TEXT_LENGTH) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", _CODE.sub("", html[:LONGEST_SOURCE])))
    text = tidy(without_links(unescape(re.sub(r"&#\w{9,}", "", _BEYOND_TAG.sub("", text)))))
    return shortened(text if text.isprintable() else tidy("".join(filter(str.isprintable, text))), longest)


def plain_name(text: str) -> str:
    return plain(text[: 10 * limits.NAME_LENGTH], limits.NAME_LENGTH)
