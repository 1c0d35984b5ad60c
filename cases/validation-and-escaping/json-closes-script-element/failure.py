import json


def state_script(state):
    payload = json.dumps(state)
    return f'<script type="application/json">{payload}</script>'
