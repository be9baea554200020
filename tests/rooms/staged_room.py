"""A room that is set up over HTTP."""

RULES = {"game": "heaven-nine", "options": {"stake": "0.5"}, "seats": ["human"] * 4}


class StagedRoom:
    """The first name is the keeper's. The room has one set of rules, which bears its own name."""

    def __init__(self, server, names, title="The Chans", rules=RULES):
        self._http, self.keeper, self.title = server.http, names[0], title
        opened = self._http.post("/club/rooms", json={"title": title, "name": names[0]}).json()
        self.id, self.path = opened["id"], f"/room/{opened['id']}"
        self.tokens = {self.keeper: opened["token"]}
        self.invite = self.post("links", link="join")["secret"]
        for name in names[1:]:
            self.tokens[name] = self.post("join", invite=self.invite, name=name)["token"]
        self.post("changes", do="save-rules", title=title, table=rules)

    def post(self, route, asker=None, **body):
        return self._post(f"/club/rooms/{self.id}/{route}", asker, body)

    def show(self, asker=None):
        return self._http.get(f"/club/rooms/{self.id}", headers=self._headers(asker)).json()

    def link(self, which):
        """Return the invitation for `join`, the link for `watch`, or a member's own by name."""
        if which in self.tokens:
            return f"{self.path}#me={self.tokens[which]}"
        return f"{self.path}#{which}={self.post('links', link=which)['secret']}"

    def admit(self, visitor, name):
        """Have a browser hold a member's token, or the secret for `watch`, and return it."""
        role = {self.keeper: "keeper", "watch": "watcher"}.get(name, "member")
        token = self.link(name).partition("=")[2]
        membership = {"id": self.id, "name": self.title, "token": token, "role": role}
        visitor.store({"setting.rooms": {self.id: membership}})
        return visitor

    def play(self, players, totals, game="mahjong", **options):
        """Add a finished sheet, and return its id."""
        sheet_id = self.post("sheets", game=game, players=players, options=options)["id"]
        self.type_scores(sheet_id, totals)
        return sheet_id

    def type_scores(self, sheet_id, totals):
        path = f"/club/sheets/{sheet_id}"
        seen = self._http.get(path, headers=self._headers(None)).json()["version"]
        self._post(f"{path}/changes", None, {"do": "final-scores", "seen": seen, "totals": totals})

    def open_table(self, name):
        return self.post("tables", name, rules=self.show()["presets"][0]["id"])["id"]

    def _post(self, address, asker, body):
        answer = self._http.post(address, json=body, headers=self._headers(asker))
        return answer.raise_for_status().json()

    def _headers(self, asker):
        return {"Authorization": f"Bearer {self.tokens[asker or self.keeper]}"}
