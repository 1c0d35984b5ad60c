import re


class LineReader:
    def __init__(self):
        self.pending = ""
        self.after_cr = False

    def feed(self, chunk):
        text = self.pending + chunk
        if self.after_cr:
            text = text.removeprefix("\n")
        if chunk:
            self.after_cr = chunk.endswith("\r")
        *lines, self.pending = re.split(r"\r\n|\r|\n", text)
        return lines
