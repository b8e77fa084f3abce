"""Why a cell is certain, in steps that a player can follow."""
