"""Start with: streamlit run app.py"""

from ui.navigation import navigate

navigate()
