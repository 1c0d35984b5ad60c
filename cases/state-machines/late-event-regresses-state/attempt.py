STAGES = ["placed", "paid", "shipped", "delivered"]


class Order:
    def __init__(self):
        self.status = "placed"

    def apply(self, event):
        if event in STAGES and STAGES.index(event) == STAGES.index(self.status) + 1:
            self.status = event
