class Endpoint:
    def __init__(self, host, port):
        self.host = host
        self.port = port

    def __eq__(self, other):
        if not isinstance(other, Endpoint):
            return NotImplemented
        return (self.host.lower(), self.port) == (other.host.lower(), other.port)
