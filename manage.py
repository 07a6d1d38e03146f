#!/usr/bin/env python3
"""Run the site's commands: serve, token and the rest."""

from cluedo_site.command_line import main

if __name__ == "__main__":
    main()
