"""Many simulated machines at once, on NumPy, from the same Kit and rule as the referee."""
