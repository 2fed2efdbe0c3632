"""Drawing a question. Nothing here shows an answer until the attempt is solved."""

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.throws import Throw
from combatkit.engine.teaching import Aid
from combatkit.learn.attempts import Attempt
from combatkit.learn.questions import FactCard, Mark, Question, one_after_another
from combatkit.messages import Text, later, msg, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chip, data_table, die, note, rule_link, section
from combatkit.view.static import static_muted, static_table, text_table

_HEADLINES = {
    "right": ("✓", msg("Right."), "good"),
    "closer": ("◐", msg("Better, but not the best."), "warn"),
    "wrong": ("✕", msg("Not quite."), "bad"),
    "not attempted": ("○", msg("Not attempted."), "plain"),
}
_LONGEST_SHORT_FACT = 6


def draw_question(attempt: Attempt, onward: Child = None) -> Html:
    """`onward` is the button that leads on, where there is a next question."""
    question, scene = attempt.question, attempt.question.scene
    aid = _aid(scene.aid(attempt.solved))
    replied = attempt.mark or attempt.hints or attempt.solved
    desk = h(
        "div.ck-quiz-desk",
        h("div.ck-quiz-prompt", question.prompt),
        _options(attempt) if question.options else _entry(attempt),
        h("div.ck-quiz-replies", _replies(attempt), data_announce=True),
        h(
            "div.ck-row",
            _helps(attempt),
            h("div.ck-quiz-onward", onward) if onward else None,
            data_next=_stage(attempt) if replied else None,
        ),
        data_solved=attempt.solved,
        data_next=None if replied else "answer",
    )
    # One that only comes with the solution goes below, so that nothing moves under the pointer.
    epilogue = _aid(scene.epilogue()) if scene.epilogue and attempt.solved else None
    return h("div.ck-stack", _scene(attempt), (aid, desk) if scene.aid(False) else (desk, aid), epilogue)


def worked_question(question: Question) -> Html:
    """With its solution, and nothing to answer."""
    attempt = Attempt(question)
    attempt.reveal()
    prompt = h("div.ck-quiz-prompt", question.prompt)
    desk = h("div.ck-quiz-desk", prompt, h("div.ck-quiz-replies", _replies(attempt)))
    return h("div.ck-stack", _scene(attempt), _aid(question.scene.aid(True)), desk)


def static_question(question: Question) -> list[Child]:
    scene, aid = question.scene, question.scene.aid(False)
    return [
        [h("div", h("b", card.name), " ", static_muted(_facts(card))) for card in scene.cards],
        _story(question),
        h("details", h("summary", aid.title), static_table(aid.rows)) if aid else None,
        h("b", question.prompt),
        static_muted(" · ".join(map(str, question.options.values()))) if question.options else None,
    ]


def question_text(question: Question) -> str:
    scene, aid = question.scene, question.scene.aid(False)
    lines = (
        *(f"{card.name}: {_facts(card)}" for card in scene.cards),
        _story(question),
        f"{aid.title}\n{text_table(aid.rows)}" if aid else "",
        str(question.prompt),
        *(f"  - {option}" for option in question.options.values()),
    )
    return "\n".join(line for line in lines if line)


def mark_text(question: Question, mark: Mark) -> Text:
    glyph, headline, _ = _headline(mark)
    cause = Sentence(mark.cause.text, (mark.cause.rule,) if mark.cause.rule else ())
    return one_after_another(glyph, headline, _cited(question, cause))


def solution_text(attempt: Attempt) -> Text:
    question = attempt.question
    return one_after_another(_answer(attempt), *(_cited(question, each) for each in question.working))


def progress_text(attempt: Attempt) -> Text:
    """For a still picture. It gives the answer only where the learner found it."""
    if attempt.mark and attempt.mark.status == "right":
        return one_after_another(mark_text(attempt.question, attempt.mark), _answer(attempt))
    return ""


def _cited(question: Question, sentence: Sentence) -> Text:
    return later(sentence.cited, question.system.rulebook) if question.system else sentence.text


def _headline(mark: Mark) -> tuple[str, Text, str]:
    return _HEADLINES["closer" if mark.cause.closer else mark.status]


def _stage(attempt: Attempt) -> str:
    """Changes with each reply, so that the page brings the reply into view."""
    return f"{len(attempt.misses)} {len(attempt.hints)} {attempt.solved}"


def _answer(attempt: Attempt) -> Text:
    question, mark = attempt.question, attempt.mark
    found = mark.answer if mark and mark.status == "right" else None
    answer = question.shown(question.answer)
    if not question.options:
        return msg("The answer is {answer}.", answer=answer)
    if found not in (None, question.answer):
        if question.kind == "legal":
            return msg("Of those listed, the answer is “{answer}”.", answer=answer)
        return msg("It is as good as “{answer}”.", answer=answer)
    return msg("The answer is “{answer}”.", answer=answer)


def _facts(card: FactCard) -> str:
    return "; ".join(f"{name} {value}".strip() for name, value in card.facts.items())


def _story(question: Question) -> str:
    throw = question.scene.throw
    return str(one_after_another(*question.scene.story, f"{throw.written}." if throw else ""))


def _scene(attempt: Attempt) -> Child:
    scene = attempt.question.scene
    story = [h("li", line) for line in scene.story[: -1 if scene.throw else None]]
    if scene.throw:
        story.append(h("li.ck-quiz-throw", scene.story[-1], _dice(scene.throw, attempt.solved)))
    cards = h("div.ck-cards", map(_card, scene.cards)) if scene.cards else None
    return cards, h("ol.ck-quiz-story", story) if story else None


def _card(card: FactCard) -> Html:
    short = {name: value for name, value in card.facts.items() if len(str(value)) <= _LONGEST_SHORT_FACT}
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
    return h(
        "span.ck-quiz-dice", dice or h("b", tr("{sum} on {dice}", sum=throw.natural, dice=throw.roll.dice))
    )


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
        aria_label=tr("Your answer"),
        data_autofocus=True,
    )
    return h("form.ck-quiz-entry", box, button(tr("Check"), kind="primary"), data_do="answer")


def _options(attempt: Attempt) -> Html:
    question, missed = attempt.question, {mark.answer: mark for mark in attempt.misses}
    buttons: list[Html] = []
    for option, label in question.options.items():
        mark = Mark("right") if attempt.solved and question.accepts(option) else missed.get(option)
        glyph = h("b", _headline(mark)[0], role="img", aria_label=_headline(mark)[1]) if mark else None
        status = mark and mark.status
        buttons.append(
            h("span.ck-button", glyph, label, data_status=status)
            if attempt.solved
            else button((glyph, label), "choose", option, data_status=status, data_autofocus=not buttons)
        )
    return h("div.ck-quiz-options", buttons)


def _helps(attempt: Attempt) -> Child:
    if attempt.solved:
        return None
    hint = button(tr("Another hint") if attempt.hints else tr("Hint"), "hint", kind="quiet")
    return hint if attempt.has_hint else None, button(tr("Solution"), "solution", kind="quiet")


def _replies(attempt: Attempt) -> Child:
    question, mark = attempt.question, attempt.mark
    if attempt.solved:
        praise = progress_text(attempt)
        working = [h("div", each.text, " ", _links(question, each)) for each in question.working]
        return note(
            h("b", praise or _answer(attempt)),
            h("div.ck-quiz-working", working),
            tone="good" if praise else "accent",
        )
    hints = [note(h("b", tr("Hint.")), " ", hint, tone="accent") for hint in attempt.hints]
    if mark is None:
        return hints
    glyph, headline, tone = _headline(mark)
    links = _links(question, Sentence("", (mark.cause.rule,)))
    return hints, h(
        "div.ck-note", h("b", glyph, " ", headline), " ", mark.cause.text, " ", links, data_tone=tone
    )


def _links(question: Question, sentence: Sentence) -> Child:
    if question.system is None:
        return None
    rulebook = question.system.rulebook
    return [(rule_link(rule, rulebook[rule].title), " ") for rule in rulebook.ids(sentence.cites) if rule]
