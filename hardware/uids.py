"""Tells from a UID alone that a table's readers can never recognise its tag."""

from collections.abc import Collection, Iterable

from hardware.readers.chips import CHIPS, ISO_14443A, ISO_15693

TAG_NAMES = {ISO_15693: "ICODE SLIX", ISO_14443A: "NTAG or MIFARE"}

_ISO_15693_DIGITS = 16
_SINGLE_SIZE_DIGITS = 8
# ISO 14443-3 reserves these first bytes of a four-byte UID.
_CASCADE_TAG = "88"
_RANDOM = "08"


def is_random(uid: str) -> bool:
    """Whether it is made up anew each time that it is read, as a phone's or a passport's is."""
    return len(uid) == _SINGLE_SIZE_DIGITS and uid.startswith(_RANDOM)


def is_cut_off(uid: str) -> bool:
    """Whether it is only the first part of a longer UID, as simple reader programs print it."""
    return len(uid) == _SINGLE_SIZE_DIGITS and uid.startswith(_CASCADE_TAG)


def why_unreadable(uid: str, chips: Collection[str]) -> str | None:
    """The cause and the fix, or None. With no `chips` known, either standard may be right."""
    if is_cut_off(uid):
        return (
            "Four bytes that begin with 88 are only the start of a longer UID. Read the tag again"
            " with a phone's NFC app, or enrol it on the table."
        )
    if is_random(uid):
        return (
            "Four bytes that begin with 08 are a random ID, such as a phone's, which changes at"
            " every read. Use a sticker tag."
        )
    standard = ISO_15693 if len(uid) == _ISO_15693_DIGITS else ISO_14443A
    if chips and all(CHIPS[chip].standard != standard for chip in chips):
        chip = min(chips)
        readable = CHIPS[chip].standard
        return (
            f"That is an {standard} UID ({TAG_NAMES[standard]}), and this table reads only"
            f" {readable} with its {chip.upper()}s. Use {TAG_NAMES[readable]} tags."
        )
    return None


def unreadable(uids: Iterable[str], chips: Collection[str]) -> dict[str, list[str]]:
    """The UIDs that can never be read, by `why_unreadable`."""
    found: dict[str, list[str]] = {}
    for uid in uids:
        if why := why_unreadable(uid, chips):
            found.setdefault(why, []).append(uid)
    return found
