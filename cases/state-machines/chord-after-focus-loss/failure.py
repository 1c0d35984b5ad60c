class ChordRecognizer:
    def __init__(self):
        self.held = set()
        self.chord = set()

    def feed(self, event, key=None):
        if event == "down":
            self.held.add(key)
            self.chord.add(key)
        elif event == "up" and key in self.held:
            self.held.remove(key)
            if not self.held:
                chord, self.chord = self.chord, set()
                return "+".join(sorted(chord))
