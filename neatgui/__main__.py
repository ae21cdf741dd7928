from neatgui.cli.main import main

main()
