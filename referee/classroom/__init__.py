"""Several tables in one process, with a roster and a teacher."""
