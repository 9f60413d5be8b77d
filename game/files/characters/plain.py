"""Other programs' text as plain words, with nothing in it that leads back to an account."""

import re
from html import unescape

from game import limits
from game.files.bestiary.links import without_links
from game.files.bestiary.values import shortened
from game.files.schema.spelling import tidy

LONGEST_SOURCE = 5 * limits.TEXT_LENGTH

_CODE = re.compile(r"<(script|style)\b.*?(?:</\1>|$)", re.I | re.S)
_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h\d|t[rdh]|section|blockquote)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z!][^<>]*>", re.I)
_BEYOND_TAG = re.compile(
    r"\[/?(?:rollable|spells?|condition|items?|magicitem|skill|action|sense|monsters?|rules?)]"
)


def plain(html: str, longest: int = limits.TEXT_LENGTH) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", _CODE.sub("", html[:LONGEST_SOURCE])))
    text = tidy(without_links(unescape(re.sub(r"&#\w{9,}", "", _BEYOND_TAG.sub("", text)))))
    return shortened(text if text.isprintable() else tidy("".join(filter(str.isprintable, text))), longest)


def plain_name(text: str) -> str:
    return plain(text[: 10 * limits.NAME_LENGTH], limits.NAME_LENGTH)
