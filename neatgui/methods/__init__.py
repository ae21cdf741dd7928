"""Ways to search. A method supplies its chromosome, its operators and its decoding."""
