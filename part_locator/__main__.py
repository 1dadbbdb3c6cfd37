from part_locator.cli import main

main()
