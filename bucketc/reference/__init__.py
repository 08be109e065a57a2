"""What results are checked against: the evaluator, its tolerances, and a GPU simulator."""
