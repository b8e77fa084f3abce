"""Everything that a menu or a key can do. Each command is declared once, beside its code."""
