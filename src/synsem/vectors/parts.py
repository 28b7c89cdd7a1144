from synsem.vectors.side_tables import Parts as Parts
