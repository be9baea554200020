"""Heaven-Nine's coach. `evaluation.py` ranks the actions, and the other files explain them."""
