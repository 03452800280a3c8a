"""One HTML file that plays a scene with no server and no network."""
