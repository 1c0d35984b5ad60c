import asyncio


async def fetch_prices(skus, fetch):
    requests = [asyncio.create_task(fetch(sku)) for sku in skus]
    prices = [await request for request in asyncio.as_completed(requests)]
    return dict(zip(skus, prices))
