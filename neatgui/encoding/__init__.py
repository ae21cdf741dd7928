"""The four direct encodings: network to encoding to text, and back."""
