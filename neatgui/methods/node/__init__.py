"""The node-list method: one gene a neuron, with its incoming links."""
