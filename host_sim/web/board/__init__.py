"""The board inside the browser. This is board code: it runs on MicroPython, in a Worker."""
