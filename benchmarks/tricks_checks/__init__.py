"""Long checks of the trick-taking games, each a command of its own. docs/tricks.md lists them."""
