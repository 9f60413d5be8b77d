"""Pasted text as plain lines, without the marks that a PDF, a web page or Markdown left in it."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

_CHARACTERS = str.maketrans(
    dict.fromkeys("−–‐‑‒", "-") | dict.fromkeys("’‘", "'") | dict.fromkeys("\t|•▪", " ") | {"⁄": "/"}
)
_BREAK = re.compile(r"<(?:br|hr|/?(?:p|div|tr|li|h\d))\b[^<>]{0,200}>", re.I)
_CELL = re.compile(r"</?t[dh]\b[^<>]{0,200}>", re.I)
_TAG = re.compile(r"</?[a-z!][^<>]{0,200}>", re.I)
_LINK = re.compile(r"(!?)\[([^][]{0,200})\]\([^()]{0,500}\)")
_LAYOUT = re.compile(r"\{\{[\w,:%#.-]*|\}\}|::|^\\\w+|^```\w*")
# The sign of a wrapped "(1d6 + 2)" is no bullet.
_MARGIN = re.compile(r"(?:[>#]|[-+*](?= )(?! \d+[) ])| )*")
_RULE = re.compile(r"[-:=~ ]*")
_BOLD = re.compile(r"[*_]{2,3}([^*_]{1,100})[*_]")


class PastedLine(NamedTuple):
    text: str
    bold: str
    """The words in bold that it starts with, or all of a Markdown heading."""
    follows_a_gap: bool


def plain_lines(text: str) -> list[PastedLine]:
    return list(_lines(normalize("NFKC", html.unescape(_without_tags(text))).translate(_CHARACTERS)))


def _without_tags(text: str) -> str:
    text = _TAG.sub("", _CELL.sub(" ", _BREAK.sub("\n", text)))
    # A soft hyphen shows only at the end of a line.
    return re.sub(r"\xad(?=[\r\n])", "-", re.sub(r"&#\d{8,}", "", text))


def _lines(text: str) -> Iterator[PastedLine]:
    follows_a_gap = True
    for given in text.splitlines():
        given = "".join(filter(str.isprintable, given)).strip()
        given = _LAYOUT.sub(" ", _LINK.sub(lambda link: "" if link[1] else link[2], given))
        margin = _MARGIN.match(given)
        marked = given[margin.end() :] if margin else given
        plain = " ".join(re.sub(r"[*_`\\]", "", marked).split())
        if _RULE.fullmatch(plain):
            follows_a_gap = True
            continue
        found = _BOLD.match(marked)
        bold = " ".join(found[1].split()) if found else ""
        is_a_heading = margin is not None and "#" in margin[0]
        yield PastedLine(plain, plain if is_a_heading else bold, follows_a_gap)
        follows_a_gap = False


def joined(start: str, line: str) -> str:
    """A line that was wrapped, put back. `min-ute` loses its hyphen, and `30-foot` keeps it."""
    last = start[-40:].rpartition(" ")[2]
    if not (len(last) > 1 and last.endswith("-") and line[:1].isalnum()):
        return f"{start} {line}".strip()
    is_split = last[:-1].lstrip("(").isalpha() and line[0].islower()
    return (start[:-1] if is_split else start) + line
