"""Tables, cards and lines of working, as plain text and as HTML."""
