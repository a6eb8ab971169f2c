from wiki.site.cli import main

main()
