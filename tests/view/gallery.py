"""Every part of the kit on one screen. See it with scripts/screenshot.py."""

from combatkit.view import parts as ui
from combatkit.view.calculator import Calculator, Chance, Many, Number, Select, Text, Toggle
from combatkit.view.charts import Marker, Series, bar_chart, line_chart
from combatkit.view.markup import h
from combatkit.view.screen import Screen
from combatkit.view.static import static_bar, static_frame


class Targets(Calculator):
    name = "targets"
    title = "Targets"
    original = "目標値"
    about = "The chance that one die meets each target."
    rules = ("T1", "T2")
    inputs = (
        Number("bonus", "Bonus", 0, -3, 30),
        Select("sides", "Die", {6: "d6", 8: "d8", 20: "d20"}, 6),
        Select("stance", "Stance", ("calm", "wary", "bold", "rash", "spent")),
        Many("edges", "Edges", ("height", "reach", "light")),
        Toggle("helped", "Helped"),
        Text("who", "Name", "Ann"),
        Number("picked", "Picked", 4, 2, 6, hidden=True),
    )

    def rows(self):
        sides = self.values["sides"]
        bonus = self.values["bonus"] + len(self.values["edges"]) + self.values["helped"]
        return [
            {
                "target": target,
                "name": name,
                "chance": Chance(sum(face + bonus >= target for face in range(1, sides + 1)) / sides),
            }
            for target, name in ((2, "Easy"), (4, "Fair 普通"), (6, "Hard"))
        ]

    def summary(self):
        return f"{self.values['who']} rolls with {self.values['bonus']:+d}."


def charts():
    rising = [(x, x * x / (x * x + 16)) for x in range(11)]
    falling = [(x, 1 - y) for x, y in rising]
    return [
        line_chart(
            [Series("Ann", rising, errors=[0.05] * 11), Series("Bors", falling)],
            "Ann is the favourite from a bonus of 5.",
            x_label="Bonus",
            y_label="Chance to win",
            markers=[Marker(4, 0.5, "even")],
            reference=0.5,
        ),
        bar_chart(
            {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)},
            "Two dice make 9 or more 27.8% of the time.",
            x_label="Total",
            highlight=range(9, 13),
        ),
    ]


class Gallery(Screen):
    def __init__(self):
        self.targets = Targets(edges=["reach"])

    def html(self):
        outcomes = {"critical": 1 / 36, "success": 20 / 36, "failure": 9 / 36, "fumble": 6 / 36}
        cards = [
            h(
                "div.ck-card",
                h("b", name),
                ui.meter(9 - side * 5, 12, "Health"),
                ui.pips(3 - side, 5, "Charge"),
                ui.chance_bar(0.62 - side * 0.24, "To win"),
                data_side=side,
            )
            for side, name in enumerate(("Ann", "Bors"))
        ]
        dice = [
            [ui.die(6, face) for face in range(1, 7)],
            [ui.die(sides, sides) for sides in (4, 8, 10, 12, 20, 100)],
            [ui.die(6), ui.die(20), ui.die(6, 1, kept=False), ui.die(6, 6, exploded=True)],
            ui.die(10, 7, drawn=True),
        ]
        return ui.frame(
            "The kit",
            ui.tabs(("Parts", "Log", "Rules"), "Parts", "tab"),
            h("div.ck-columns", cards),
            ui.section("Dice", ui.row(dice)),
            ui.section(
                "Outcomes", ui.outcome_bar(outcomes, named=True), ui.row(map(ui.outcome_tag, outcomes))
            ),
            ui.row(
                ui.button("Roll", "roll", kind="primary"),
                ui.button(ui.term("Charge", "溜め"), "charge"),
                ui.button("Block", "block", pressed=True),
                ui.button("Flee", "flee", disabled=True),
                ui.badge("ruling", "The book is silent, so ties go to the defender."),
                ui.badge("stand-in", "The book's table is missing."),
                [ui.chip(f"Side {side}", side=side) for side in range(6)],
            ),
            ui.note("Dashed dice came from the seed.", tone="accent"),
            ui.code_block("A charge\nB attack A [6]"),
            self.embed("targets", self.targets),
            charts(),
            original="部品",
            subtitle="Every part, for the eye and for axe-core.",
            tools=[ui.button("Undo", "undo", kind="quiet", title="Take back the last move")],
        )

    def static_html(self):
        return static_frame("The kit", static_bar(0.62, "To win"), self.targets.static_html(), *charts())

    def text(self):
        return self.targets.text()


Gallery()
