"""`python -m bjtrainer` is the `bjtrainer` command, and so is the bundle."""

import sys

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # The child that compiles kernels starts here too.

    from bjtrainer.cli.app import main

    main()
