"""An inbox, with mail and push behind it. Other apps say what kinds of notice there are."""
