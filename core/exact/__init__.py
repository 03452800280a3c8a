"""The solvers that go straight to the optimum, and every trick that makes them quick.

Nothing here is needed to see how a model learns. Reading order: landscape, newton, optimum.
"""
