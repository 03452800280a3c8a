"""Panels: a Plotly figure, and what moves beneath it. Nothing here knows Streamlit."""
