from collections.abc import Iterator, Mapping

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.forms.fields import SingleLineField
from games import presentation
from games.models import SavedCast
from games.presentation import PRESENTATIONS
from games.presentation.casts import VICTIM, nameable
from games.rendering.names import KINDS
from games.rules import Edition


class CastForm(forms.Form):
    """A box for each card, labelled with its usual name."""

    def __init__(self, data: QueryDict | None, edition: Edition, names: Mapping[str, str]) -> None:
        super().__init__(data, initial=dict(names))
        self.edition = edition
        self.look = PRESENTATIONS[edition.id]
        for card in nameable():
            usual = self.look.victim if card == VICTIM else presentation.usual_card(card)
            self.fields[card] = SingleLineField(
                label=usual.title, required=False, max_length=SavedCast.MAX_NAME
            )
        self.fields["title"] = SingleLineField(
            label=_("To use these names again, save them as"),
            required=False,
            max_length=SavedCast.MAX_TITLE,
        )

    def sections(self) -> Iterator[tuple[object, list[forms.BoundField]]]:
        yield self.look.victim_role, [self[VICTIM]]
        for kind, cards in self.edition.kinds.items():
            yield KINDS[kind], [self[card] for card in cards]

    def elsewhere(self) -> list[forms.BoundField]:
        """The boxes for cards that only other editions have."""
        here = nameable(self.edition)
        return [self[card] for card in nameable() if card not in here]

    def has_errors_elsewhere(self) -> bool:
        unplaced = self.non_field_errors() and not self.look.for_children
        return any(field.errors for field in self.elsewhere()) or bool(unplaced)

    def names(self) -> dict[str, str]:
        return {card: self.cleaned_data[card] for card in nameable()}
