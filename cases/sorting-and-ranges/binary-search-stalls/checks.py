IDS = [10, 20, 30, 40, 50]

check("first item", lambda: index_of(IDS, 10), 0)
check("each inner item", lambda: [index_of(IDS, wanted) for wanted in (20, 30, 40)], [1, 2, 3])
check("last item", lambda: index_of(IDS, 50), 4)
check("only item", lambda: index_of([10], 10), 0)
check("missing, below the first item", lambda: index_of(IDS, 5), None)
check("missing, in a gap or past the end", lambda: [index_of(IDS, wanted) for wanted in (25, 55)], [None, None])
check("empty list", lambda: index_of([], 10), None)
