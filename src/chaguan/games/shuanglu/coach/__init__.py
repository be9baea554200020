"""Shuanglu's coach. `evaluation.py` ranks the actions, and `reasons.py` explains them."""
