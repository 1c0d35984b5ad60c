import asyncio


class Inventory:
    def __init__(self, store):
        self.store = store
        self.lock = asyncio.Lock()

    async def reserve(self, quantity):
        async with self.lock:
            stock = await self.store.get()
            if stock < quantity:
                return False
            await self.store.set(stock - quantity)
        return True
