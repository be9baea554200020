"""The coach for Shuanglu."""
