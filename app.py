"""Start with: streamlit run app.py"""

from ui.frame import navigate

navigate()
