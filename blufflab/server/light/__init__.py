"""Light kernels: pages whose cells need no IPython run on threads, in a few shared processes."""
