"""A notebook for the boxed game, used through its pages."""

from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile

from games.boxed import table
from games.models import BoxedNotebook
from tests.support.site import HTMX, words

HAND = ("Miss Scarlett", "Colonel Mustard", "Candlestick", "Kitchen", "Ballroom", "Lounge")


class Notebook:
    """Ada's, at a table with Bo and Cy unless other players are named."""

    def __init__(self, client, players="Ada, Bo, Cy", box="british", **lists):
        self.client, self.ids = client, count()
        self.url = client.post("/notebook/new/", {"box": box, "players": players, **lists}).url

    @property
    def row(self):
        return BoxedNotebook.objects.get(id=self.url.split("/")[2])

    def id(self, name):
        setup = self.row.setup
        return {v: k for k, v in (setup.cards | setup.seats).items()}.get(name, name)

    def deal(self, hand=HAND, face_up=(), rooms=(), **fields):
        form = {"me": "p0", "help": "solver"}
        for n, (seat, name) in enumerate(self.row.setup.seats.items()):
            form |= {f"seat_{seat}": n, f"name_{seat}": name}
        for key, names in {"hand": hand, "face_up": face_up, "rooms": rooms}.items():
            form[key] = list(map(self.id, names))
        return self.client.post(f"{self.url}cards/", form | fields)

    def enter(self, player="", *cards, path="", **fields):
        form = {f"card{n}": card for n, card in enumerate(cards)} | {"player": player} | fields
        form = {"id": f"e{next(self.ids)}"} | {k: self.id(v) for k, v in form.items()}
        return self.client.post(self.url + path, form, headers=HTMX)

    def read(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return words(response.text)

    def page(self):
        return self.client.get(self.url).context

    def facts(self):
        row = self.row
        return table.position(row.setup, row.entries).facts

    def answer(self, *names):
        """Tap the answer to the question about hand sizes that has these names."""
        said = ", ".join(names[:-1]) + " and " * (len(names) > 1) + names[-1]
        answers = {words(label): sizes for sizes, label in self.page()["hands"]["answers"]}
        return self.client.post(f"{self.url}hands/", {"sizes": answers[said]})

    def asker(self):
        return self.row.setup.seats[self.page()["form"]["player"].value()]

    def file(self):
        return self.client.get(f"{self.url}file/").content

    def sizes(self):
        return [player.hand_size for player in self.row.setup.players]


def opened(client, data, **fields):
    file = SimpleUploadedFile("a.json", data)
    return client.post("/notebook/new/", {"open": "", "file": file, **fields})
