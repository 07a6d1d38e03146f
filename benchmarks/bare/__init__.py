"""The bare loop: the least that Django and Channels can do for a move, with no game in it.

A view locks a row, inserts an event, and sends six sockets a fragment of 4 KB each.
"""
