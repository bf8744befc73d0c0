"""config.yaml: its schema, and a reader for it as operators really type it."""
