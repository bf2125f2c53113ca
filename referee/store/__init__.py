"""What is kept between runs: journals and remembered choices."""
