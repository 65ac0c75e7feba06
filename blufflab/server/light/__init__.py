"""Light kernels: pages that only place the kit's widgets share a few warm processes."""
