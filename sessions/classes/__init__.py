"""Learners: their answers, and what a teacher sees of them."""
