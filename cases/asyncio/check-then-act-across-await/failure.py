class Inventory:
    def __init__(self, store):
        self.store = store

    async def reserve(self, quantity):
        stock = await self.store.get()
        if stock < quantity:
            return False
        await self.store.set(stock - quantity)
        return True
