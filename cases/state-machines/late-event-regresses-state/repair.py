STAGES = ["placed", "paid", "shipped", "delivered"]


class Order:
    def __init__(self):
        self.status = "placed"

    def apply(self, event):
        if event in STAGES:
            self.status = max(self.status, event, key=STAGES.index)
