"""The command's entry point. It imports nothing until it is ready for Ctrl-C."""


def run() -> int:
    try:
        from referee.cli.signals import run_interruptibly

        return run_interruptibly(_main)
    except KeyboardInterrupt:
        return 130


def _main() -> int:
    from referee.cli.main import main

    return main()


if __name__ == "__main__":
    raise SystemExit(run())
