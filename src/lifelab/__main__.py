from lifelab.cli.main import main

main()
