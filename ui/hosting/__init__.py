"""Running on a shared server: start-up, queues, memory, and other libraries' internals."""
