"""The `logit-playground` command: `streamlit run`, with any of Streamlit's options passed on."""

import os
import sys
from pathlib import Path

from streamlit.web import cli

HERE = Path(__file__).parent
APP = (HERE / "web-app" if __package__ else HERE) / "served_app.py"  # installed, or a checkout


def main() -> None:
    # As a default only: --server.address=0.0.0.0 opens the app to the network.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(APP), *sys.argv[1:]], "streamlit")


if __name__ == "__main__":
    main()
