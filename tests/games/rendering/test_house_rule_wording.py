import pytest

from games.rendering.house_rules import WORDING
from games.rules import EDITIONS
from tests.support.site import gather


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_value_of_every_house_rule_has_its_words(edition):
    assert WORDING.keys() == edition.house_rule_choices.keys()
    for rule, values in edition.house_rule_choices.items():
        assert set(values) <= WORDING[rule].choices.keys()


@pytest.mark.slow
def test_a_host_can_choose_each_value_and_the_table_is_told(ada, bo):
    lobby = gather([ada, bo], "modern")
    url = lobby.get_absolute_url()
    for rule, values in lobby.definition.house_rule_choices.items():
        assert str(WORDING[rule].explanation) in ada.page("/rules/")
        for value in reversed(values):
            assert f'name="{rule}" value="{value}"' in ada.page(url)
            ada.post(f"{url}settings/", **{rule: value})
            assert ada.api(f"lobbies/{lobby.id}").json()["rules"][rule] == value
            assert str(WORDING[rule].choices[value].sentence) in bo.read(url)
