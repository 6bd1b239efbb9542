"""From photos and sheets to cut, upright cards and the words on them. It runs in a worker process of its own."""
