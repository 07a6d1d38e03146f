"""The site under load, over HTTP and sockets on loopback. docs/performance.md has the method."""
