"""The GM's tools. Each turns what was clicked or typed into a script line."""

from collections.abc import Callable

from combatkit.engine.core.moves import COMMON_VERBS
from combatkit.engine.core.tracks import Track
from combatkit.engine.history import gm
from combatkit.engine.history.history import History
from combatkit.engine.history.party import kind_of, party_side
from combatkit.errors import InputError
from combatkit.forms.fight.dice_entry import dice_in_brackets
from combatkit.forms.fight.fighter_cards import tag_words
from combatkit.messages import Text, msg, msg_in, term, tr, tr_in
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, number_field, select_field, text_field, toggle_field
from combatkit.view.screen import Fields, Screen
from combatkit.words import fold

_SIDE = ":side"
_MOST_SHEETS_LISTED = 400
_LABELS = {
    "enter": msg("Bring in"),
    "skip": msg("Skip a turn"),
    "leave": msg_in("verb", "Leave"),
    "conceal": msg("Hide from players"),
    "reveal": msg("Show to players"),
    "truce": msg("Call a truce"),
}


class GmTools(Screen):
    def __init__(self, history: History, played: Callable[[], None]) -> None:
        """`played` is called after each change that these tools make."""
        self._history, self._played = history, played
        self._name = ""
        self._track = history.cast.system.life.name

    @property
    def revision(self) -> object:
        return self._history.revision

    def do_who(self, value: str, fields: Fields) -> None:
        self._name = value.partition(":")[2]

    def do_track(self, value: str, fields: Fields) -> None:
        self._track = value.partition(":")[2]

    def do_word(self, value: str, fields: Fields) -> None:
        typed = fields.get("dice", "").strip() if value in self._history.cast.system.rolls else ""
        self._order(value, dice_in_brackets(typed) if typed else "")

    def do_set(self, value: str, fields: Fields) -> None:
        track = self._chosen_track
        self._order("set", track.name if track else "side", fields.get("amount", ""))

    def do_tag(self, value: str, fields: Fields) -> None:
        # In a line, # would begin a comment, and take the rounds with it.
        if not fields.get("tag", "").strip() or "#" in fold(fields["tag"]):
            raise InputError(tr("Name the tag, such as poisoned."))
        self._order("tag", fields["tag"], fields.get("rounds", ""))

    def do_untag(self, value: str, fields: Fields) -> None:
        self._order("untag", value)

    def do_line(self, value: str, fields: Fields) -> None:
        self._history.play(fields.get("line", ""))
        self._played()

    def do_add(self, value: str, fields: Fields) -> None:
        from combatkit.prep.balance.groups import free_name, names_in
        from combatkit.prep.next_fight import add_fighters

        cast, source, count = self._history.cast, fields.get("sheet", ""), fields.get("count", "").strip()
        entry = {"from": source, "count": None if count in ("", "1") else count}
        entry |= {"hidden": "true"} if fields.get("hidden") == "true" else {}
        like = cast.sheets[0].model_copy(update={"count": 2})
        name = fields.get("name", "").strip() or free_name(source, like, names_in(cast.entries))
        given = {field: each for field, each in entry.items() if each is not None}
        add_fighters(self._history, {name: given}, fields.get("side") or None)
        self._played()

    def html(self) -> Html:
        now = self._history.now
        line = text_field(tr("Any script line, or > narration"), "line", data_clear=True)
        truce = self._verb("truce") if "truce" in gm.gm_words(now, self._who) else None
        return h(
            "div.ck-gm-tools",
            self.alert(),
            h("div.ck-gm-group", self._fighter(), self._setter(), self._tagger()),
            self._adder(),
            h("form.ck-row", line, button(tr("Play line")), truce, data_do="line"),
        )

    @property
    def _who(self) -> int:
        names = self._history.cast.names
        return names.index(self._name) if self._name in names else 0

    @property
    def _tracks(self) -> dict[str, Track]:
        system = self._history.cast.system
        return {track.name: track for track in (system.life, *system.tracks, *system.scene)}

    @property
    def _chosen_track(self) -> Track | None:
        """None for the fighter's side."""
        return None if self._track == _SIDE else self._tracks.get(self._track, self._history.cast.system.life)

    def _order(self, *words: str) -> None:
        self._history.play(" ".join(" ".join((self._history.cast.names[self._who], *words)).split()))
        self._played()

    def _verb(self, word: str) -> Html:
        is_common = self._history.cast.system.verb[word] in COMMON_VERBS
        return button(_LABELS[word] if is_common else term(word).capitalize(), "word", word)

    def _fighter(self) -> Html:
        now, who = self._history.now, self._who
        words = [word for word in gm.gm_words(now, who) if word != "truce"]
        rolled = [word for word in words if word in now.cast.system.rolls]
        dice = text_field(tr("Dice, if you threw them"), "dice", data_clear=True) if rolled else None
        return h(
            "div.ck-row",
            select_field(
                tr("Fighter"), "who", {name: name for name in now.cast.names}, now.cast.names[who], "who"
            ),
            [self._verb(word) for word in words if word not in rolled],
            h("form.ck-row", dice, list(map(self._verb, rolled)), data_do="word", data_value=rolled[0])
            if rolled
            else None,
        )

    def _setter(self) -> Html:
        now, who, track = self._history.now, self._who, self._chosen_track
        sheet = now.cast.sheets[who]
        names = {name: term(each.label(sheet)[0]) for name, each in self._tracks.items()} | {
            _SIDE: term("side")
        }
        options: dict[str, Text] = {side: side for side in now.cast.side_names}
        value: object = now.sides[who]
        if track:
            value = now.status(who).get(track.name)
            options = {word: term(word) for word in track.named(sheet)}
            if isinstance(value, bool):
                options, value = (
                    {"yes": tr_in("term", "yes"), "no": tr_in("term", "no")},
                    "yes" if value else "no",
                )
        amount = (
            select_field(tr("To"), "amount", options, value)
            if options
            else text_field(tr("To"), "amount", placeholder="2, +1, -1")
        )
        tracks = select_field(tr("Track"), "track", names, track.name if track else _SIDE, "track")
        return h("form.ck-row", tracks, amount, button(tr_in("verb", "Set")), data_do="set")

    def _tagger(self) -> Child:
        now = self._history.now
        if now.cast.system.verb["tag"] not in COMMON_VERBS:
            return None
        worn = [
            button(
                f"{tag_words(now, tag)} ✕",
                "untag",
                tag.name,
                "quiet",
                aria_label=tr("Take off {tag}", tag=tag.name),
            )
            for tag in now.tags_of(self._who)
        ]
        return h(
            "form.ck-row",
            text_field(tr("Tag"), "tag", placeholder=tr("poisoned"), data_clear=True),
            number_field(tr("Rounds"), "rounds", None, 1, None, data_clear=True),
            button(tr("Add the tag")),
            worn,
            data_do="tag",
        )

    def _adder(self) -> Html:
        cast, system = self._history.cast, self._history.cast.system
        names = self._history.sheet_names
        sheet = (
            select_field(tr("Newcomer"), "sheet", {name: name for name in names}, None)
            if len(names) <= _MOST_SHEETS_LISTED
            else text_field(tr("Newcomer"), "sheet", placeholder=names[0])
        )
        party = party_side(system, cast.entries)
        sides = {side: side for side in cast.side_names} | {"": tr("A side of their own")}
        foes = next(side for side in cast.side_names if side != party)
        return h(
            "form.ck-row.ck-gm-group",
            sheet,
            text_field(tr("Name"), "name", data_clear=True),
            number_field(tr("How many"), "count", 1, 1, None),
            None if kind_of(system, cast.sheets[0]) else select_field(tr("Side"), "side", sides, foes),
            toggle_field(tr("Secret"), "hidden", False),
            button(tr("Add to the fight")),
            data_do="add",
        )
