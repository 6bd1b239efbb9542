"""What Circumstances, Events and other cards do to the party."""
