"""Show whether Python ports of R survival-genomics methods give R's answers."""
