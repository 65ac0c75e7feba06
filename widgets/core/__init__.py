"""What every page shares: panels drawn in the kernel, and the widget that shows them."""
