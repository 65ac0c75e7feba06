"""Understanding the sheets and form exports that people keep."""
