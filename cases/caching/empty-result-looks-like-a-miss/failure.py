class Cache:
    def __init__(self, load):
        self.load = load
        self.values = {}

    def get(self, key):
        if not self.values.get(key):
            self.values[key] = self.load(key)
        return self.values[key]
