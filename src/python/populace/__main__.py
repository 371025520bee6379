"""The command `populace`, and `python -m populace`: hands over to the program."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # A wheel holds the program. In a build folder it lies beside the folder `python`.
    package = Path(__file__).parent
    packed = package / "bin" / "populace"
    program = packed if packed.exists() else package.parent.parent / "populace"
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
