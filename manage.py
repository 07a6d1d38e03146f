#!/usr/bin/env python3
"""Run the site's commands: serve, token and the rest."""

from cluedo_site.command_line import main

if __name__ == "__main__":
    main()

# What `uv run manage.py` installs, in a folder of uv's own. `make pins` writes the list.
# The upper bound is the newest Python that Django supports, which uv fetches if it finds none.
#
# autobahn has no wheel for macOS before 15. Without its NVX extension it needs no compiler.

# /// script
# requires-python = ">=3.11,<3.15"
# dependencies = [
#   "aiohappyeyeballs==2.7.1",
#   "aiohttp==3.14.5",
#   "aiosignal==1.4.0",
#   "annotated-types==0.8.0",
#   "argon2-cffi==25.1.0",
#   "argon2-cffi-bindings==26.2.0",
#   "asgiref==3.14.0",
#   "async-timeout==5.0.1 ; python_full_version < '3.11.3'",
#   "attrs==26.1.0",
#   "autobahn==26.11.2",
#   "automat==25.4.16",
#   "cbor2==5.9.0 ; platform_python_implementation == 'PyPy'",
#   "cbor2==6.3.0 ; platform_python_implementation != 'PyPy'",
#   "certifi==2026.10.19.post1",
#   "cffi==2.1.1",
#   "channels==4.3.2",
#   "charset-normalizer==3.5.3",
#   "colorama==0.4.6 ; sys_platform == 'win32'",
#   "confusable-homoglyphs==3.3.1",
#   "constantly==23.10.4",
#   "cryptography==51.0.1",
#   "daphne==4.2.3",
#   "django==5.2.20",
#   "django-allauth==65.23.2",
#   "django-csp==4.0",
#   "django-htmx==1.29.0",
#   "django-ninja==1.8.0",
#   "fido2==2.3.0",
#   "frozenlist==1.8.0",
#   "highspy==1.16.1",
#   "hiredis==3.5.0",
#   "http-ece==1.2.1",
#   "hyperlink==21.0.0",
#   "idna==3.22",
#   "incremental==24.11.0",
#   "markdown-it-py==4.4.0",
#   "mdurl==0.1.2",
#   "msgpack==1.2.4 ; platform_python_implementation == 'CPython'",
#   "multidict==7.3.0",
#   "numpy==2.4.6 ; python_full_version < '3.12'",
#   "numpy==2.5.5 ; python_full_version >= '3.12'",
#   "openskill==6.2.0",
#   "packaging==26.4",
#   "platformdirs==4.16.0",
#   "propcache==0.5.4",
#   "psutil==7.2.2",
#   "psycopg==3.3.11",
#   "psycopg-binary==3.3.11 ; implementation_name != 'pypy' and platform_machine not in 'ARM64 armv6l armv7l'",
#   "psycopg-pool==3.3.4",
#   "py-vapid==1.9.6",
#   "pycparser==3.12 ; implementation_name != 'PyPy'",
#   "pydantic==2.14.4",
#   "pydantic-core==2.50.5",
#   "pygments==2.21.1",
#   "pyopenssl==26.5.1",
#   "python-dotenv==1.2.5",
#   "pywebpush==2.5.0",
#   "qrcode==8.3.1",
#   "redis==8.2.1",
#   "requests==2.34.2",
#   "rich==15.0.0",
#   "service-identity==26.1.0",
#   "sqlparse==0.6.1",
#   "twisted==26.10.0",
#   "txaio==26.11.1",
#   "typing-extensions==4.16.0",
#   "typing-inspection==0.4.5",
#   "tzdata==2026.6",
#   "u-msgpack-python==2.9.0 ; platform_python_implementation != 'CPython'",
#   "ujson==6.1.0",
#   "urllib3==2.8.1",
#   "whitenoise==6.12.0",
#   "yarl==1.25.1",
#   "zope-interface==8.7",
# ]
#
# [tool.uv.extra-build-variables]
# autobahn = { AUTOBAHN_USE_NVX = "0" }
# ///
