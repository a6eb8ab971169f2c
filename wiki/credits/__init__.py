"""Credits and keyword ads (Patel 2022, section III.C). A credit is one US cent."""
