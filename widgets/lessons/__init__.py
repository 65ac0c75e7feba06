"""The parts that lessons are made of."""
