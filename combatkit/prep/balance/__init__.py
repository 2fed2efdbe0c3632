"""Is this fight fair, and what would make it so: matchups, forecasts, sweeps and readings compared."""
