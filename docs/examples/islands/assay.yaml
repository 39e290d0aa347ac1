solver: solver.py
