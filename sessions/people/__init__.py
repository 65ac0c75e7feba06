"""Who is who: the browsers that people use, and the links that let them in."""
