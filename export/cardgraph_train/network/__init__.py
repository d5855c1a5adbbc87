"""The float network: a graph convolution over lines, and a BiLSTM-CRF over their characters."""

from cardgraph_train.network.inputs import Inputs
from cardgraph_train.network.tagger import GraphTagger, Outputs, Sizes

__all__ = ["GraphTagger", "Inputs", "Outputs", "Sizes"]
