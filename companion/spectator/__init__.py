"""An outside reader that annotates. It can speak, and can change nothing.

Code finds the places that might deserve a word, and the model judges them, so every annotation cites real messages.
"""
