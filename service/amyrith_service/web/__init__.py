"""The socket, the HTTP API, the downloads and the console."""
