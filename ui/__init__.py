"""What the pages share: the scene, the session, controls, figures, the player and lessons."""
