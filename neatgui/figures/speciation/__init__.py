"""The figures that answer "why this species?"."""
