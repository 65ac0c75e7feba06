"""The pieces that dashboards are made of, and the report that runs their notebooks."""
