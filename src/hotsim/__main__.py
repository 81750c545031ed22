from hotsim.cli.main import main

main()
