"""Which facts each child has practised, from journals."""
