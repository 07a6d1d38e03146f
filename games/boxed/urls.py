from django.urls import include, path, re_path

from games.identifiers import ID_PATTERN

from . import setup_views, views
from .table import ENTRY_ID

_notebook = [
    path("", views.page, name="boxed"),
    path("cards/", setup_views.cards, name="boxed_cards"),
    path("box/", setup_views.deck, name="boxed_deck"),
    path("hands/", setup_views.count_hands, name="boxed_hands"),
    re_path(rf"^entries/(?P<entry_id>{ENTRY_ID})/$", views.entry, name="boxed_entry"),
    path("marks/", views.mark, name="boxed_mark"),
    path("why/", views.why, name="boxed_why"),
    path("help/", views.choose_help, name="boxed_help"),
    path("file/", setup_views.download, name="boxed_file"),
    path("delete/", setup_views.delete, name="boxed_delete"),
]
urlpatterns = [
    path("", setup_views.latest, name="boxed_latest"),
    path("new/", setup_views.new, name="boxed_new"),
    re_path(rf"^(?P<notebook_id>{ID_PATTERN})/", include(_notebook)),
]
