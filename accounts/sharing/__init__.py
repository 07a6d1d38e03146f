"""What the processes of one site share through Redis, and how each carries on without it."""
