def index_of(ids, wanted):
    low, high = 0, len(ids)
    while low < high:
        middle = (low + high) // 2
        if ids[middle] < wanted:
            low = middle + 1
        elif ids[middle] > wanted:
            high = middle
        else:
            return middle
    return None
