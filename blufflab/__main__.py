from blufflab.cli import main

main()
