from synsem.vectors.exchange import write_projector as write_projector
