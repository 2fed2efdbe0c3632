"""A fighter drawn as they are: armed or not, on their feet or down, and dazed."""

from combatkit.systems.oeil_noir.rules.state import Table, condition_of, is_armed
from combatkit.view.markup import Child, Html, h

_LEGS = "M62 62 50 76 42 93M62 62 77 74 78 93"
_SWORD_ARM = "M67 37 80 49 93 44"
_GUARD_UP = "M67 37 83 44 91 31M66 39 72 53 83 52"
_STAR = "m0-5 1.5 3.5 3.5.3-2.7 2.4.9 3.6L0 2.8l-3.2 2 .9-3.6L-5-1.2l3.5-.3z"


def draw_figure(t: Table, who: int, *, faces_left: bool) -> Html:
    """Only a picture: the panel says the same in words."""
    tracks, sheet, armed = condition_of(t, who), t.sheets[who], is_armed(t, who)
    down = tracks.prone or who in t.out
    in_hand = "translate(93 44) rotate(-42)" + (" scale(.65)" if tracks.pickups else "")
    body = h(
        "g",
        h("circle", cx=70, cy=20, r=9),
        h("path.oeil-limbs", d=_LEGS + (_SWORD_ARM + "M66 37 52 45 54 55" if armed else _GUARD_UP)),
        h("path.oeil-trunk", d="M67 37 62 60"),
        _sword(in_hand) if armed else (h("circle", cx=91, cy=30, r=4.5), h("circle", cx=84, cy=52, r=4.5)),
        h("path.oeil-shield", d="M44 41 55 37 66 41Q66 59 55 66 44 59 44 41Z") if sheet.shield else None,
        [h("path.oeil-star", d=_STAR, transform=f"translate({at})") for at in ("53 12", "66 3", "83 7")]
        if tracks.dazed
        else None,
        transform="translate(8 140) rotate(-90)" if down else None,
    )
    lost = _sword(f"translate({98 if tracks.pickups == 1 else -12} 93)") if tracks.pickups else None
    scene = h("g", body, lost, transform="translate(124 0) scale(-1 1)" if faces_left else None)
    return h("svg.oeil-figure", scene, viewBox="-16 -4 156 102", aria_hidden="true", data_out=who in t.out)


def _sword(transform: str) -> Child:
    blade = h("path.oeil-blade", d="M4-2.5H36L43 0 36 2.5H4Z")
    return h("g", blade, h("path.oeil-hilt", d="M-5 0H4M4-6V6"), transform=transform)
