"""The exact odds of any table. docs/odds.md explains the method.

Nothing is imported here, so that NumPy loads only when a module that needs it does.
"""
