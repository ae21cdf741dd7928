"""The figures that answer "where did this genome come from?"."""
