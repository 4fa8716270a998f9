"""HTTP and WebSocket routes, and the pages that they serve."""
