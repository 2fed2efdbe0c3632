from combatkit.cli import main

main()
