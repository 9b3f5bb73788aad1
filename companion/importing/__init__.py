"""Reading other products' exports, character cards and agents' work."""
