import asyncio


async def fetch_prices(skus, fetch):
    requests = [asyncio.create_task(fetch(sku)) for sku in skus]
    prices = await asyncio.gather(*requests)
    return dict(zip(skus, prices))
