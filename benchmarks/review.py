"""The processor time of a review and of its page's tips, and how well questions are estimated."""

import os
import statistics
import tempfile
import time
from random import Random

import django

from games import rules
from games.bots.selfplay import EventLog, play_game
from games.deduction import whole_game, worth
from games.deduction.positions import position_of
from games.deduction.timeline import Timeline
from games.deduction.tips import Kind
from games.deduction.tips.questions import asked_in_turn, judge_question
from games.rules import CLASSIC, MODERN, SUSPECTS

GAMES = 12


def played(seats: int, seed: int) -> whole_game.Played:
    edition, bots = (CLASSIC, MODERN)[seed % 2], ("easy", "medium") * 3
    log = EventLog(SUSPECTS[:seats])
    log.events += play_game(edition, dict(zip(SUSPECTS[:seats], bots, strict=False)), Random(seed))
    state = rules.fold(log.events)
    views = {seat: log.view(state, seat) for seat in state.seats}
    return whole_game.Played(
        edition,
        views,
        {seat: position_of(view) for seat, view in views.items()},
        {seat: view["hand"] for seat, view in views.items()},
        {n: n for n in range(1, len(log.events) + 1)},
        (),
    )


def true_gains(view: rules.View) -> list[float]:
    """For each better question that the estimate finds, how much better it is by counting."""
    timeline, asked, gains = Timeline(position_of(view)), asked_in_turn(view), []
    for event in view["events"]:
        if event["type"] == "suggested" and event["seat"] == view["you"]:
            tip = judge_question(timeline, event["n"], event["cards"], asked)
            if tip and tip.kind == Kind.BETTER_QUESTION:
                known = timeline.position_after(tip.n), timeline.odds_after(tip.n)
                better, own = (worth.exactly(*known, q, asked) for q in (tip.better, tip.cards))
                gains.append(better - own)
    return gains


def summary(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):.0f} ms, most {1000 * max(seconds):.0f} ms"


def main() -> None:
    from games.rendering.tips import in_words

    gains: list[float] = []
    for seats in (2, 4, 6):
        reviews, pages = [], []
        for seed in range(GAMES):
            game = played(seats, seed)
            began = time.process_time()
            found, _ = whole_game.reviews(game)
            reviews.append(time.process_time() - began)
            for seat, view in game.views.items():
                began = time.process_time()
                for stored in found[seat]["lessons"]:
                    in_words(view, stored)
                pages.append(time.process_time() - began)
                gains += true_gains(view)
        print(f"{seats} seats: review {summary(reviews)}; one seat's tips {summary(pages)}")
    better = sum(gain > 0 for gain in gains)
    print(f"Of {len(gains)} questions that the estimate prefers, {better} are better by counting")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cluedo_site.settings")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLUEDO_DATA_DIR"] = folder
        django.setup()
        main()
