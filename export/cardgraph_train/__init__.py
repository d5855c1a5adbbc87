"""Synthetic documents, the network, training and export."""
