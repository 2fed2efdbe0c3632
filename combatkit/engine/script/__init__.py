"""A fight as text: its header and its lines, read, refereed and written back."""
