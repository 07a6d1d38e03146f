from django.urls import include, path, re_path

from games.identifiers import ID_PATTERN

from . import views

_puzzle = [
    path("", views.page, name="puzzle"),
    path("marks/", views.mark, name="puzzle_mark"),
    path("clues/", views.clue, name="puzzle_clue"),
    path("hint/", views.hint, name="puzzle_hint"),
    path("accuse/", views.accuse, name="puzzle_accuse"),
    path("give-up/", views.give_up, name="puzzle_give_up"),
]

urlpatterns = [
    path("", views.today, name="daily"),
    path("past/", views.past, name="daily_past"),
    path("another/", views.another, name="daily_another"),
    path("<str:day>/", views.on_day, name="daily_day"),
    re_path(rf"^cases/(?P<puzzle_id>{ID_PATTERN})/", include(_puzzle)),
]
