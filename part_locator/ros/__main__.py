from part_locator.ros.main import main

main()
