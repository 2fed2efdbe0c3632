"""Exercises and drills: questions made from positions, and marked by the engine."""
