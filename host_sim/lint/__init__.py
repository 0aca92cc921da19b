"""`snail lint`: plays an app without a screen, and fails it for what would fail on a board."""
