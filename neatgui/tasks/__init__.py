"""Problems to solve. A task scores networks, and can show one at work."""
