"""Groups to groups: changes to the loops that fusion gave, made with the layout of their arrays in view."""
