"""What a matcher must find, worked out on code points or bytes, one start at a time."""


def simple_fold(text):
    def fold(character):
        full = character.casefold()
        if len(full) == 1:
            return full
        return character.lower() if len(character.lower()) == 1 else character

    return "".join(map(fold, text))


def naive_matches(patterns, text, kind="all", ignore_case=False):
    if ignore_case:
        patterns, text = [simple_fold(pattern) for pattern in patterns], simple_fold(text)
    found = sorted(
        (start, start + len(pattern), index)
        for start in range(len(text))
        for index, pattern in enumerate(patterns)
        if text.startswith(pattern, start)
    )
    if kind == "all":
        return found
    found.sort(key=lambda match: (match[0], -match[1] if kind == "longest" else 0, match[2]))
    chosen = []
    for match in found:
        if not chosen or match[0] >= chosen[-1][1]:
            chosen.append(match)
    return chosen


def expected_for_list(texts, expected_for):
    """What each call of a query gives for a list of strings, from what it gives for one."""
    if texts is None:
        return expected_for(None)
    each = list(map(expected_for, texts))
    count = sum(result["count"] or 0 for result in each)
    lists = {call: [result[call] for result in each] for call in ("find", "labels", "replace")}
    return {"contains": count > 0, "count": count, **lists}
