"""Work that an app has asked for, and that the loop carries on between frames."""
