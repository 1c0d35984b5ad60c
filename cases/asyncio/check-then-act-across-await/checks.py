import asyncio


class Store:
    def __init__(self, stock):
        self.stock = stock

    async def get(self):
        await asyncio.sleep(0)
        return self.stock

    async def set(self, stock):
        await asyncio.sleep(0)
        self.stock = stock


async def buy(stock, quantities):
    store = Store(stock)
    granted = await asyncio.gather(*map(Inventory(store).reserve, quantities))
    return {"granted": granted, "left": store.stock}


check("one buyer takes exactly the stock", lambda: buy(3, [3]), {"granted": [True], "left": 0})
check("one buyer wants one too many", lambda: buy(3, [4]), {"granted": [False], "left": 3})
check("two buyers, enough for both", lambda: buy(5, [1, 2]), {"granted": [True, True], "left": 2})
check("two buyers, one item", lambda: buy(1, [1, 1]), {"granted": [True, False], "left": 0})
check("small order fits after a refusal", lambda: buy(5, [3, 3, 2]), {"granted": [True, False, True], "left": 0})
check("sold out", lambda: buy(0, [1, 1]), {"granted": [False, False], "left": 0})
