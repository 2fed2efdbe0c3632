"""What `import combatkit as ck` offers: the layers below, put together."""
