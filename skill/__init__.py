"""habla, a language tutor that lives in a chat. Everything in this package is private."""
