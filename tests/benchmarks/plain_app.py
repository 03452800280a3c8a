"""The Playground's screen as it is usually written, for the benchmarks to compare with."""

import io

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core import Settings, split_rows, train
from core.metrics import confusion, score_frames
from data.shapes import blobs


@st.cache_data
def load(raw, size):
    return pd.read_csv(io.BytesIO(raw)) if raw else blobs(size, 0.35, np.random.default_rng(0))


st.set_page_config(layout="wide")
file = st.sidebar.file_uploader("Table", key="file")
table = load(file and file.getvalue(), int(st.query_params.get("size", 300)))
target = st.sidebar.selectbox("Target", table.columns[::-1])
features = st.sidebar.multiselect("Features", table.columns, table.columns[:2])
loss = st.segmented_control("Gradient", ["log_loss", "mse"], default="log_loss")
rate = st.text_input("Learning rate", "1", key="learning_rate")

X, y = table[features].to_numpy(), (table[target] == table[target].max()).to_numpy()
training, test = split_rows(y)
run = train(X[training], y[training], Settings(loss=loss, learning_rate=float(rate)))
xs, ys = (np.linspace(np.nanmin(column), np.nanmax(column), 80) for column in X.T)
grid = run.model.predict_proba(np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)).reshape(80, 80)

boundary = go.Figure(go.Contour(x=xs, y=ys, z=grid, opacity=0.4, showscale=False))
for rows, fill in ((training, ""), (test, "-open")):
    for label, symbol in enumerate(("circle", "triangle-up")):
        points = X[rows][y[rows] == label]
        boundary.add_scatter(
            x=points[:, 0], y=points[:, 1], mode="markers", marker_symbol=symbol + fill
        )
held_out = score_frames(run.model.preparation, run.path, X[test], y[test], losses=[loss])
cost = go.Figure([go.Scatter(y=run.costs), go.Scatter(x=run.frame_steps, y=held_out.costs[loss])])
counts = confusion(y[test], run.model.predict(X[test]))

left, right = st.columns(2)
left.plotly_chart(boundary.update_layout(meta=rate), key="boundary")
right.plotly_chart(cost.update_layout(meta=rate, height=250), key="cost")
right.write(f"Accuracy {counts.accuracy:.3f}, precision {counts.precision:.3f}")
if st.query_params.get("charts") != "2":
    matrix = go.Figure(go.Heatmap(z=np.reshape(counts, (2, 2)), texttemplate="%{z}"))
    right.plotly_chart(matrix.update_layout(meta=rate, height=250), key="counts")
