"""NeuNLI (Shi and others, 2021): rewrite a hypothesis towards its premises, one word at a time."""
