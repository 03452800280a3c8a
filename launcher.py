"""The `logit-playground` command: `streamlit run` with any of its options, and --course."""

import argparse
import os
from pathlib import Path

from streamlit.web import cli

HERE = Path(__file__).parent
APP = (HERE / "web-app" if __package__ else HERE) / "served_app.py"  # installed, or a checkout


def main() -> None:
    parser = argparse.ArgumentParser("logit-playground", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", type=Path, metavar="FOLDER")
    own, for_streamlit = parser.parse_known_args()
    if own.course:
        if not own.course.expanduser().is_dir():
            parser.error(f"{own.course} is not a folder")
        os.environ["LOGIT_PLAYGROUND_COURSE"] = str(own.course)
    # As a default only: --server.address=0.0.0.0 opens the app to the network.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(APP), *for_streamlit], "streamlit")


if __name__ == "__main__":
    main()
