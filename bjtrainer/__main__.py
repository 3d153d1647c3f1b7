"""`python -m bjtrainer` is the `bjtrainer` command."""

from bjtrainer.cli.app import main

if __name__ == "__main__":
    main()
