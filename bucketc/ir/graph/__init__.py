"""The graph IR: tensor operations with symbolic shapes."""
