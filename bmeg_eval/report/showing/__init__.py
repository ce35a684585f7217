"""A `Result` as text, a page, tables and figures. Nothing here computes a score."""
