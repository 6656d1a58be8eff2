"""The wires that a config calls for, worked out once and then shown as a diagram and as tables."""
