"""What the cabinet keeps on flash, and how it gets there."""
