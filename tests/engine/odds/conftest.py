import os

# As in the commands. Threads only slow these small products, most of all beside other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
