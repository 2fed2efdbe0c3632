"""Buttons and fields.

A field with `do` sends that action when it changes, with `name:value` as the action's value. Without
`do` it waits to be read from `fields`. Other keyword arguments become attributes of the input.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from combatkit.messages import Text, msg, tr
from combatkit.view.markup import Child, Html, h

# Values alone, or each value with its label.
Options: TypeAlias = Mapping[Any, Child] | Iterable[Any]

_VIEWS = msg("Views")


def labelled(options: Options) -> dict[Any, Child]:
    return dict(options) if isinstance(options, Mapping) else {option: str(option) for option in options}


def button(
    label: Child,
    do: str | None = None,
    value: object = None,
    kind: Literal["primary", "plain", "quiet"] = "plain",
    disabled: bool = False,
    pressed: bool | None = None,
    title: Text | None = None,
    **attributes: object,
) -> Html:
    """A button that sends `do`, or without one submits its form. `title` shows on hover and on focus."""
    return h(
        "button.ck-button",
        label,
        type="button" if do else "submit",
        data_kind=kind,
        data_do=do,
        data_value=None if value is None else str(value),
        disabled=disabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_tip=title,
        aria_description=title,
        **attributes,
    )


def tabs(options: Options, current: object, do: str, label: Text = _VIEWS) -> Html:
    """A row of tabs; each sends its value. Draw the current tab's content below it."""
    return h("div.ck-tabs", _choices(options, current, do, ""), role="group", aria_label=label)


def segmented(label: Text, name: str, options: Options, value: object, do: str) -> Html:
    """A choice among a few, all in sight. A set or a tuple as `value` shows several as chosen."""
    buttons = _choices(options, value, do, f"{name}:")
    group = h("div.ck-segmented", buttons, role="group", aria_label=label)
    return h("div.ck-field", h("span.ck-label", label), group, data_key=name)


def _choices(options: Options, current: object, do: str, prefix: str) -> list[Html]:
    chosen = current if isinstance(current, set | frozenset | tuple | list) else [current]
    return [
        h(
            "button",
            text,
            type="button",
            data_do=do,
            data_value=f"{prefix}{option}",
            aria_pressed=str(option in chosen).lower(),
        )
        for option, text in labelled(options).items()
    ]


def _wired(name: str, do: str | None) -> dict[str, object]:
    return {"name": name, "data_do": do, "data_value": name if do else None}


def number_field(
    label: Text,
    name: str,
    value: int | str | None,
    least: int | None = None,
    most: int | None = None,
    do: str | None = None,
    **attributes: object,
) -> Html:
    """A whole number, typed or stepped."""
    box = h(
        "input",
        type="number",
        value=value,
        min=least,
        max=most,
        aria_label=label,
        data_live=bool(do),
        **(_wired(name, do) | attributes),
    )
    # The arrow keys step the box, so the steppers need be no tab stops.
    down, up = (
        h("button", sign, type="button", data_step=step, tabindex=-1, aria_label=said)
        for sign, step, said in (
            ("−", -1, tr("Lower {field}", field=label)),
            ("+", 1, tr("Raise {field}", field=label)),
        )
    )
    return h("div.ck-field", h("span.ck-label", label), h("div.ck-stepper", down, box, up), data_key=name)


def select_field(
    label: Text, name: str, options: Options, value: object, do: str | None = None, **attributes: object
) -> Html:
    """A choice among many."""
    entries = [
        h("option", text, value=str(option), selected=option == value)
        for option, text in labelled(options).items()
    ]
    select = h("select.ck-input", entries, aria_label=label, **(_wired(name, do) | attributes))
    return h("label.ck-field", h("span.ck-label", label), select, data_key=name)


def toggle_field(label: Child, name: str, value: bool, do: str | None = None, **attributes: object) -> Html:
    """A switch, whose value is `true` or `false`."""
    box = h("input", type="checkbox", role="switch", checked=bool(value), **(_wired(name, do) | attributes))
    return h("label.ck-toggle", box, h("span", label), data_key=name)


def text_field(
    label: Text, name: str, value: str = "", do: str | None = None, lines: int = 1, **attributes: object
) -> Html:
    """A line of text, or several."""
    common = {"autocomplete": "off", "spellcheck": "false", **_wired(name, do), **attributes}
    box = (
        h("input.ck-input", type="text", value=value, **common)
        if lines == 1
        # HTML drops a newline that opens a textarea, so the value's own must not be the first.
        else h("textarea.ck-input", "\n", value, rows=lines, **common)
    )
    return h("label.ck-field.ck-field-wide", h("span.ck-label", label), box, data_key=name)


def rule_link(rule_id: str, title: Text | None = None) -> Html:
    """Opens the rule in place, in a screen that has `do_rule`."""
    return h("button.ck-rule-link", rule_id, type="button", data_do="rule", data_value=rule_id, title=title)
