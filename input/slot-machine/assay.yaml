time_limit: 0.5
memory_limit: 128
output_limit: 1
