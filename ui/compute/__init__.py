"""From a scene to its runs, fits, checks and pins. Nothing here knows Streamlit."""
