"""Values that no page would send, by the kind of harm that they might do."""

TEXTS = {
    "NUL": ["\x00", "a\x00b", "Ada\x00", "1\x00", "\x00@example.org"],
    "half a surrogate pair": ["\ud800", "a\udfffb", "\udc80@example.org"],
    "blank": ["", " ", "\r\n", "\u200b", "\u0301", "\u3000\ufeff"],
    "number": [
        *("0", "-1", "1.5", "1e9", "NaN", "1_0", "²", "٣", "32768", "999999999"),
        *(str(2**bits + more) for bits in (31, 63) for more in (-1, 0)),
        *("9" * 15, "9" * 40, "9" * 5000),
    ],
    "long": [
        *("x" * length for length in (41, 151, 255, 1001, 9000)),
        # Each of these grows when it is normalised, or changes case.
        *(letter * length for letter in "ﷺßİ" for length in (20, 40, 150)),
        # Too varied to be compressed into an entry of an index.
        "".join(chr(0x4E00 + n * n % 20011) for n in range(3000)),
        "a" * 250 + "@example.org",
    ],
    "date or time": [
        *("0001-01-01", "9999-12-31", "2027-02-30", "2027-03-28", "10000-01-01", "1/1/69"),
        *("24:00", "23:59:60", "00:00:00.000001", "01:30+14:00", "9999-12-31T23:59:59-23:59"),
    ],
    "syntax": [
        *("%", "%s %(x)s {0}", "\\", "'\"", "*", "(", "<b>", "{{ x }}", ":", "a:b:c", "-", "@"),
        *("..", "/", "//[", "http://[", "a\r\nb: c", "?#", "[]", "null", "__class__"),
    ],
    "other scripts": ["Zoë", "🕵️‍♀️", "\u202eadA", "ＡＤＡ", "\U0010ffff", "\x1b[0m\x85", "ǅ\u2028"],
    "out of place": [
        *("Ada", "Bo", "Max", "scarlett", "plum", "rope", "lounge", "envelope", "plum:envelope"),
        *("yes", "on", "why", "1", "2", "60", "modern", "async", "resign", "4,8", "ban"),
    ],
}
OTHERS = [None, True, False, 0, -1, 1.5, 1e308, float("nan"), 2**31, 2**63, -(10**40), [], {}]


def text(chance, kind=None):
    return chance.choice(TEXTS[kind or chance.choice(list(TEXTS))])


def kinds(chance):
    """The four that databases take worst, and one more."""
    worst = ["NUL", "half a surrogate pair", "number", "long"]
    return [*worst, chance.choice([kind for kind in TEXTS if kind not in worst])]


def anything(chance):
    """What JSON can hold."""
    simple = chance.choice([text(chance), chance.choice(OTHERS)])
    return chance.choice([simple, simple, simple, [simple], {text(chance): simple}])


def spoilt_document(value, chance):
    """A copy of some JSON, with one part replaced, dropped, repeated or added."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.05:
        return anything(chance)
    copy = value.copy()
    place = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    match chance.randrange(10):
        case 0:
            del copy[place]
        case 1 if isinstance(copy, dict):
            copy[text(chance)] = copy[place]
        case 1:
            copy.append(copy[place])
        case _:
            copy[place] = spoilt_document(copy[place], chance)
    return copy


def spoilt_bytes(data, chance):
    start = chance.randrange(len(data) + 1)
    stop = chance.choice([start, start + 1, start + 20, len(data)])
    extra = chance.choice([b"", b"\x00", b"\xed\xa0\x80", b"%", b"[" * 3000, chance.randbytes(3)])
    return data[:start] + extra + data[stop:]
