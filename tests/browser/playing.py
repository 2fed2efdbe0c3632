"""What a player does to a fight's form."""

LOAD = "%load_ext combatkit"


def click(notebook, name, index=0):
    notebook.form(index).get_by_role("button", name=name).first.click()
    notebook.settle()


def type_dice(notebook, dice):
    box = notebook.form().get_by_label("Your own dice")
    box.fill(dice)
    box.press("Enter")
    notebook.settle()
