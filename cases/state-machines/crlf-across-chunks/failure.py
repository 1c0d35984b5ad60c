import re


class LineReader:
    def __init__(self):
        self.pending = ""

    def feed(self, chunk):
        text = self.pending + chunk
        *lines, self.pending = re.split(r"\r\n|\r|\n", text)
        return lines
