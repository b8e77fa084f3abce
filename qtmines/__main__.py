"""The entry point: picks the window or a command, and imports only what that needs."""

import io
import os
import sys


def main() -> int:
    from qtmines.base import i18n
    from qtmines.base.errors import UserError

    _prepare_streams()
    i18n.set_language(*i18n.system_languages())
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except UserError as error:
        from qtmines.cli.output import complain

        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # Commands turn other faults into UserErrors: this one is stdout's.
        if not isinstance(error, BrokenPipeError):
            print(f"qtmines: {error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit flushes again.
        return 1
    return status


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # A windowed executable on Windows has none.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Into a file or a pipe, Windows would use a code page that lacks most letters.
            redirected = sys.platform == "win32" and not stream.isatty()
            chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
            stream.reconfigure(
                encoding="utf-8" if redirected and not chosen else None, errors="replace"
            )


def _run(argv: list[str]) -> int:
    from qtmines.gui.launch import launch
    from qtmines.gui.request import Request

    if not argv:
        return launch(Request())

    from qtmines.base import i18n
    from qtmines.cli import options, parser
    from qtmines.storage.settings import stored_language

    if "--self-test" not in argv:
        i18n.set_language(stored_language(), *i18n.system_languages())
    args = parser.parse(argv)
    if args.command:
        from qtmines.base.worker_process import collect_less_often

        collect_less_often()
        status: int = parser.module_of(args.command).run(args)
        return status
    return launch(
        Request(
            file=args.file,
            game=options.game_choices(args),
            click_options=parser.given(args, "click_chord", "question_marks"),
            settings=parser.given(args, "compact", "cell_size"),
            seed=args.seed,
            self_test=args.self_test,
        )
    )


if __name__ == "__main__":
    sys.exit(main())
