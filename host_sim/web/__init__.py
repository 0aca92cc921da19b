"""The page that plays, edits, shares and installs apps. docs/web.md describes it."""
