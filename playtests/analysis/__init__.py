"""Measures: plain functions from frames to data frames."""
