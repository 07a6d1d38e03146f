"""The site under load, over real HTTP and sockets on loopback. docs/performance.md has the method."""
