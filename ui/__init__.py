"""The app around the engine. docs/architecture.md says what each folder is for."""
