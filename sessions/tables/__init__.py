"""Play on screens: tables, their deals, and the bots that sit at them."""
