import json


def state_script(state):
    payload = json.dumps(state).replace("</script>", r"<\/script>")
    return f'<script type="application/json">{payload}</script>'
