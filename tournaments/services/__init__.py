"""Every write. Each holds its tournament's lock, which comes after users' and before games'."""
