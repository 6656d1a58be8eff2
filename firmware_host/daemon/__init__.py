"""The running table: the loop, and the parts that it is assembled from."""
