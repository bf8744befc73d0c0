"""The running machine: power-on, the loop, the input gate, the panel and edits to the config."""
