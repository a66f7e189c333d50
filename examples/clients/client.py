"""python3 client.py, with PLANHOLD_URL and PLANHOLD_TOKEN set. It needs only the standard library."""
import json
import os
import pathlib
import sys
import urllib.error
import urllib.request

HOLDS = {"awaiting_review", "awaiting_confirmation", "dependencies_open", "paused", "blocked"}


def post(path, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Authorization": "Bearer " + os.environ["PLANHOLD_TOKEN"]}
    request = urllib.request.Request(os.environ["PLANHOLD_URL"] + "/api/v1" + path, data, headers)
    with urllib.request.urlopen(request, timeout=70) as response:
        return json.load(response)


def step(plan, name, work, action=None):
    """Calls work only after a 200. Every hold is a 409."""
    path, since = f"/plans/{plan['id']}/steps/{name}", None
    while True:
        try:
            post(f"{path}/start?wait=55", {"action": action, "since": since})
            break
        except urllib.error.HTTPError as refusal:
            problem = json.load(refusal)
            if problem["code"] not in HOLDS:
                sys.exit(problem["detail"])
            since = since or problem["seq"]
    try:
        work()
    except Exception as error:
        post(f"{path}/fail", {"reason": repr(error)})
        raise
    post(f"{path}/complete", {})


plan = post("/plans", pathlib.Path(__file__).with_name("plan.md").read_bytes())
print("Review it at", plan["url"], flush=True)
step(plan, "1", lambda: print("Rendered"))
step(plan, "2", lambda: print("Sent"), action="send to all subscribers")
