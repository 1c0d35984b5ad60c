def index_of(ids, wanted):
    low, high = 0, len(ids)
    while high - low > 1:
        middle = (low + high) // 2
        if ids[middle] < wanted:
            low = middle
        elif ids[middle] > wanted:
            high = middle
        else:
            return middle
    return None
