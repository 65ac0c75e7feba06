"""From events to data frames."""
