"""The papers' analyses. Each is written once, and takes either package as its backend."""
