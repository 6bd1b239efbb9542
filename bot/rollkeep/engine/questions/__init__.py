"""Who may do what now: deriving questions, running the steps that take their answers, and whom to ping."""
