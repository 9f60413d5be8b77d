"""Taking links and addresses out of text, since one may lead back to an account."""

import re

_ANY_SIGN = re.compile(r"[/@]|\]\(|[wW]\.")
_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})]\([^()\s]{0,2000}\)")
_ADDRESS = re.compile(
    r"(?:\b(?:https?|ftp)://|\bwww\.|\b(?:dndbeyond\.com|ddb\.ac)/)[^\s<>\"]*|(?<![\w.+-])[\w.+-]++@[\w-]++\.[a-z][\w.]*",
    re.I,
)


def without_links(text: str) -> str:
    """A Markdown link keeps its words. Pictures and bare addresses go."""
    if not _ANY_SIGN.search(text):
        return text
    return _ADDRESS.sub("", _MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], text))
