def top_players(scores, count):
    ranked = sorted(scores, key=lambda name: (scores[name], name), reverse=True)
    return ranked[:count]
