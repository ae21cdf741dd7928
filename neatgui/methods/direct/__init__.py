"""What the four direct methods share: everything but a chromosome and its operators."""
