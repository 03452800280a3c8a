"""What may make a study misleading, each as a plain sentence with a remedy that was tried."""
