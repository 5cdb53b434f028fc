"""The networks of `--method neunli`. Each works on a `Reader`, so training and answering share this code."""
