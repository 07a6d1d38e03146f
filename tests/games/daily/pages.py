"""Read and use the daily case's pages."""

import re

from tests.support.daily import ANSWER


def address(person, page="/daily/"):
    return re.search(r"/daily/cases/\w+/", person.page(page))[0]


def solve(person, page="/daily/"):
    person.post(address(person, page) + "accuse/", **ANSWER)


def streak(person):
    found = re.search(r"(\d+) days? in a row", person.read("/daily/past/"))
    return int(found[1]) if found else 0


def marked(person):
    return dict(
        re.findall(
            r'value="([\w:-]+)"[^>]*>(?:<i class="filled[^/]*/i>)?<i class="ink mark-(\w+)',
            person.page("/daily/"),
        )
    )
