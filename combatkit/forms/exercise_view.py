"""Drawing a question. Nothing here shows an answer until the attempt is solved."""

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.throws import Throw
from combatkit.engine.teaching import Aid
from combatkit.learn.attempts import Attempt
from combatkit.learn.questions import Card, Mark, Question
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, data_table, die, note, rule_link, section
from combatkit.view.static import static_muted, static_table, text_table

HEADLINES = {"right": "✓ Right.", "wrong": "✕ Not quite.", "not attempted": "○ Not attempted."}
_TONES = {"right": "good", "wrong": "bad", "not attempted": "plain"}
_LONGEST_SHORT_FACT = 6


def draw_question(attempt: Attempt, onward: Child = None) -> Html:
    """`onward` is the button that leads on, where there is a next question."""
    question, scene = attempt.question, attempt.question.scene
    story = [h("li", line) for line in scene.story[: -1 if scene.throw else None]]
    if scene.throw:
        story.append(h("li.ck-quiz-throw", scene.story[-1], _dice(scene.throw, attempt.solved)))
    aid = _aid(scene.aid(attempt.solved))
    desk = h(
        "div.ck-quiz-desk",
        h("div.ck-quiz-prompt", question.prompt),
        _options(attempt) if question.options else _entry(attempt),
        h("div.ck-quiz-replies", _replies(attempt), data_announce=True),
        h("div.ck-row", _helps(attempt), h("div.ck-quiz-onward", onward) if onward else None),
        data_solved=attempt.solved,
    )
    return h(
        "div.ck-stack",
        h("div.ck-cards", map(_card, scene.cards)) if scene.cards else None,
        h("ol.ck-quiz-story", story) if story else None,
        # One that only comes with the solution goes below, so that nothing moves under the pointer.
        (aid, desk) if scene.aid(False) else (desk, aid),
    )


def static_question(question: Question) -> list[Child]:
    scene, aid = question.scene, question.scene.aid(False)
    return [
        [h("div", h("b", card.name), " ", static_muted(_facts(card))) for card in scene.cards],
        _story(question),
        h("details", h("summary", aid.title), static_table(aid.rows)) if aid else None,
        h("b", question.prompt),
        static_muted(" · ".join(question.options)) if question.options else None,
    ]


def question_text(question: Question) -> str:
    scene, aid = question.scene, question.scene.aid(False)
    lines = (
        *(f"{card.name}: {_facts(card)}" for card in scene.cards),
        _story(question),
        f"{aid.title}\n{text_table(aid.rows)}" if aid else "",
        question.prompt,
        *(f"  - {option}" for option in question.options),
    )
    return "\n".join(line for line in lines if line)


def mark_text(mark: Mark) -> str:
    cause, rule = mark.cause
    cited = f"{cause.removesuffix('.')} ({rule})." if rule else cause
    return f"{HEADLINES[mark.status]} {cited}".strip()


def solution_text(attempt: Attempt) -> str:
    question = attempt.question
    rulebook = question.system and question.system.rulebook
    working = (each.cited(rulebook) if rulebook else each.text for each in question.working)
    return " ".join([_answer(attempt), *working])


def _answer(attempt: Attempt) -> str:
    question, mark = attempt.question, attempt.mark
    other = question.kind == "legal" and mark and mark.status == "right" and mark.answer != question.answer
    lead = "Of those listed, the answer" if other else "The answer"
    spelt = question.spelt(question.answer)
    return f"{lead} is {f'“{spelt}”' if question.options else spelt}."


def _facts(card: Card) -> str:
    return "; ".join(f"{name} {value}".strip() for name, value in card.facts.items())


def _story(question: Question) -> str:
    throw = question.scene.throw
    return " ".join((*question.scene.story, *([f"{throw.written}."] if throw else ())))


def _card(card: Card) -> Html:
    short = {name: value for name, value in card.facts.items() if len(value) <= _LONGEST_SHORT_FACT}
    return h(
        "div.ck-fighter",
        h("div.ck-card-head", h("b", card.name), [chip(name) for name, value in short.items() if not value]),
        h("div.ck-quiz-figures", [h("span", name, " ", h("b", v)) for name, v in short.items() if v]),
        [
            h("div.ck-quiz-fact", h("b", name), " ", value)
            for name, value in card.facts.items()
            if name not in short
        ],
        data_side=card.colour,
    )


def _dice(throw: Throw, solved: bool) -> Html:
    """Which die counts may be the very question."""
    dice = [die(*each) if solved else die(each.sides, each.face) for each in throw.dice]
    return h("span.ck-quiz-dice", dice or h("b", f"{throw.natural} on {throw.roll.dice}"))


def _aid(aid: Aid | None) -> Child:
    return section(aid.title, aid.drawing or data_table(aid.rows), class_="ck-quiz-aid") if aid else None


def _entry(attempt: Attempt) -> Child:
    if attempt.solved:
        return None
    box = h(
        "input.ck-input",
        name="answer",
        type="text",
        autocomplete="off",
        placeholder=attempt.question.expects,
        aria_label="Your answer",
        data_autofocus=True,
    )
    return h("form.ck-quiz-entry", box, button("Check", kind="primary"), data_do="answer")


def _options(attempt: Attempt) -> Html:
    question, missed = attempt.question, [mark.answer for mark in attempt.misses]
    buttons: list[Html] = []
    for option in question.options:
        right = attempt.solved and question.accepts(option)
        status = "right" if right else "wrong" if option in missed else None
        glyph = h("b", "✓ " if right else "✕ ", role="img", aria_label=status) if status else None
        buttons.append(
            h("span.ck-button", glyph, option, data_status=status)
            if attempt.solved
            else button((glyph, option), "choose", option, data_status=status, data_autofocus=not buttons)
        )
    return h("div.ck-quiz-options", buttons)


def _helps(attempt: Attempt) -> Child:
    if attempt.solved:
        return None
    hint = button("Another hint" if attempt.hints else "Hint", "hint", kind="quiet")
    return hint if attempt.has_hint else None, button("Solution", "solution", kind="quiet")


def _replies(attempt: Attempt) -> Child:
    question, mark = attempt.question, attempt.mark
    if attempt.solved:
        right = mark is not None and mark.status == "right"
        working = [(each.text, " ", _links(question, each)) for each in question.working]
        headline = h("b", f"{HEADLINES['right']} " * right, _answer(attempt))
        return note(headline, h("div", working), tone="good" if right else "accent")
    hints = [note(h("b", "Hint. "), hint, tone="accent") for hint in attempt.hints]
    if mark is None:
        return hints
    cause = mark.cause.text or "Try again, or take a hint."
    links = _links(question, Sentence("", (mark.cause.rule,) if mark.cause.rule else ()))
    reply = h(
        "div.ck-note", h("b", HEADLINES[mark.status]), " ", cause, " ", links, data_tone=_TONES[mark.status]
    )
    return hints, reply


def _links(question: Question, sentence: Sentence) -> Child:
    if question.system is None:
        return None
    rulebook = question.system.rulebook
    return [(rule_link(rule, rulebook[rule].title), " ") for rule in rulebook.ids(sentence.cites) if rule]
