from synsem.vectors.cosines import unit as unit
