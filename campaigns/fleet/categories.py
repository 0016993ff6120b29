"""The ledger's categories that more than one app posts to or reads."""

# What a ship earns by carrying, and the goods that it buys and sells.
FREIGHT = "freight"
FARES = "fares"
CARGO = "cargo"

SALARIES = "salaries"
DOCKING = "docking"
