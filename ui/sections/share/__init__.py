"""The Share menu, and the dialogs that it opens."""
