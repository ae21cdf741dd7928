"""Where `python -m neatgui` and a frozen app start, and so do their child processes."""

import sys

from neatgui.model.children import FLAG

if sys.argv[1:3] == [FLAG, "guest"]:
    from neatgui.tasks.guest import serve

    serve()
elif sys.argv[1:3] == [FLAG, "compiler"]:
    from neatgui.run.compiling import compile_and_print_progress

    compile_and_print_progress(*sys.argv[3:])
else:
    from neatgui.cli.main import main

    main()
