"""What is made of transcripts, and the ways back to them."""
