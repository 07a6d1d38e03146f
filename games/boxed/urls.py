from django.urls import include, path, re_path

from games.identifiers import ID_PATTERN

from . import views
from .table import ENTRY_ID

_notebook = [
    path("", views.page, name="boxed"),
    path("cards/", views.cards, name="boxed_cards"),
    path("box/", views.deck, name="boxed_deck"),
    path("hands/", views.count_hands, name="boxed_hands"),
    re_path(rf"^entries/(?P<entry_id>{ENTRY_ID})/$", views.entry, name="boxed_entry"),
    path("marks/", views.mark, name="boxed_mark"),
    path("why/", views.why, name="boxed_why"),
    path("help/", views.choose_help, name="boxed_help"),
    path("file/", views.download, name="boxed_file"),
    path("delete/", views.delete, name="boxed_delete"),
]
urlpatterns = [
    path("", views.latest, name="boxed_latest"),
    path("new/", views.new, name="boxed_new"),
    re_path(rf"^(?P<notebook_id>{ID_PATTERN})/", include(_notebook)),
]
