"""The notebook and the bots. Both see one seat's view and nothing else."""
