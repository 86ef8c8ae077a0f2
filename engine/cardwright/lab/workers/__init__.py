"""Spreading matches over processes, on this machine or a cluster."""
