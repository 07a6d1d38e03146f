"""What a moderator does in a benchmark."""

import aiohttp

from tests.support.browsing import Person


async def act_on_game(
    client: aiohttp.ClientSession, site: str, moderator: Person, game: str, action: str
) -> None:
    address = f"{site}/moderation/games/{game}/"
    fields = {"action": action, "seconds": 3600, "reason": "Timed"}
    sent = client.post(address, data=fields, headers=moderator.headers, allow_redirects=False)
    async with sent as answer:
        if answer.status != 302:
            raise RuntimeError(f"{address} answered {answer.status}")
