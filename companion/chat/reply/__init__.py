"""From the model's stream to the stored reply."""
