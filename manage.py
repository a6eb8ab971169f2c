#!/usr/bin/env python
from wiki.site.cli import main

if __name__ == "__main__":
    main()
