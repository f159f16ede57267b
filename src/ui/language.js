// Chooses a language, and fetches its phrases.
