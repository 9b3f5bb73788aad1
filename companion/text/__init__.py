"""Reading text without a model: its size, sentences, words, language and dates."""
