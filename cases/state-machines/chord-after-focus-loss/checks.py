def chords(events):
    recognizer = ChordRecognizer()
    results = [recognizer.feed(*event.split()) for event in events.split(", ")]
    return [result for result in results if result is not None]


check("keys overlap in any order", lambda: chords("down s, down ctrl, down alt, up s, up alt, up ctrl"), ["alt+ctrl+s"])
check("one key is still held", lambda: chords("down ctrl, down s, up s"), [])
check("two chords in a row", lambda: chords("down a, up a, down b, up b"), ["a", "b"])
check("auto-repeat of a held key", lambda: chords("down a, down a, down a, up a"), ["a"])
check("release with no press during a chord", lambda: chords("down a, up tab, down b, up a, up b"), ["a+b"])
check("focus lost while idle", lambda: chords("blur, down a, up a"), ["a"])
check("release arrives after focus was lost", lambda: chords("down alt, blur, up alt"), [])
check("release never arrives", lambda: chords("down alt, blur, down ctrl, down s, up s, up ctrl"), ["ctrl+s"])
check("focus lost with a chord half released", lambda: chords("down a, down b, up a, blur, down c, up c"), ["c"])
