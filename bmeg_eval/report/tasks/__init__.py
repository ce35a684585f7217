"""One module for each task. Each has an `evaluate` that returns a `Result`."""
