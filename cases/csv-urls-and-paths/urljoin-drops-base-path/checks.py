HOST = "https://api.example"

check("a base with no path", lambda: endpoint(HOST, "/users"), f"{HOST}/users")
check("a slash on the base only", lambda: endpoint(f"{HOST}/v2/", "users"), f"{HOST}/v2/users")
check("a slash on neither side", lambda: endpoint(f"{HOST}/v2", "users"), f"{HOST}/v2/users")
check("a slash on the path only", lambda: endpoint(f"{HOST}/v2", "/users"), f"{HOST}/v2/users")
check("a slash on both sides", lambda: endpoint(f"{HOST}/v2/", "/users"), f"{HOST}/v2/users")
check("the path's final slash is kept", lambda: endpoint(f"{HOST}/v2/", "users/7/"), f"{HOST}/v2/users/7/")
check("a colon in the first segment", lambda: endpoint(f"{HOST}/v2/", "jobs:cancel"), f"{HOST}/v2/jobs:cancel")
