time_limit: 0.5
