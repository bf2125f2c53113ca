"""The command's entry point. It imports nothing until it is ready for Ctrl-C."""


def run() -> int:
    try:
        from referee.cli.signals import interruptible

        with interruptible():
            from referee.cli.main import main

            return main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    raise SystemExit(run())
