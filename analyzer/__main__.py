"""`python -m analyzer` is the `ninety-nine-sim` command."""

from analyzer.cli.main import main

if __name__ == "__main__":
    main()
