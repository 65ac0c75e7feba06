"""Dashboards. They load pandas and plotly, so no student page imports them."""
