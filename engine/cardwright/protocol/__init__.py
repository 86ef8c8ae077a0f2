"""What rules and screens say to each other: data only, which survives JSON."""
