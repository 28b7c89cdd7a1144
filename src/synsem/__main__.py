from synsem.cli.main import main

main()
