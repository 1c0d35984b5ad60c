class Cache:
    def __init__(self, load):
        self.load = load
        self.values = {}

    def get(self, key):
        if self.values.get(key) is None:
            self.values[key] = self.load(key)
        return self.values[key]
