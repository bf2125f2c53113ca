"""What each child knows, and what to ask next. Data in, data out."""
