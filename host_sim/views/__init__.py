"""Ways to watch and play a simulated handheld."""
