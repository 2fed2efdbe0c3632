"""How the machine plays."""
